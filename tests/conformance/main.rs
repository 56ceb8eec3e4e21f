//! One corpus and one driver, for every way of running a machine.

#[macro_use]
mod agent;
mod corpus;
mod crowds;
mod damage;
mod diagrams;
mod differential;
mod forgeries;
mod inline;
mod interpreted;
mod oracle;
mod properties;
mod traces;
mod version1;

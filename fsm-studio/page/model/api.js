// Asks the server.

import { update } from "./store.js";

/** Takes the token out of the address bar, where it would get into screenshots and bookmarks. */
function takeToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given) {
    sessionStorage.setItem("token", given);
    history.replaceState(null, "", "/");
  }
  return sessionStorage.getItem("token") ?? "";
}

/**
 * @param {string} path
 * @param {BodyInit} body
 */
async function post(path, body) {
  const headers = { Authorization: `Bearer ${takeToken()}` };
  const response = await fetch(path, { method: "POST", headers, body }).catch(() => {
    // A body that is too large can be cut off too, so only the page's own requests tell.
    if (typeof body === "string") update({ contact: "lost" });
    throw new Error("the studio does not answer");
  });
  update({ contact: response.status === 401 ? "refused" : "good" });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @template {keyof Api} Name
 * @param {Name} name
 * @param {Api[Name][0]} args
 * @returns {Promise<Api[Name][1]>}
 */
export async function ask(name, args) {
  return (await post("/api", JSON.stringify({ ask: name, ...args }))).json();
}

/**
 * @param {Blob} file
 * @returns {Promise<Subject>}
 */
export async function upload(file) {
  return (await post("/api/open", file)).json();
}

/** @param {Subject} subject */
export async function download(subject) {
  return (await post("/api", JSON.stringify({ ask: "save", subject }))).blob();
}

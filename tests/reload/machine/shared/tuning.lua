return { fleeBelow = 20 }

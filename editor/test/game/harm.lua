return { { to = "Dead", conditions = "health <= 0" } }

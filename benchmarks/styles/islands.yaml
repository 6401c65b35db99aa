base: islands
opponent: marshal-growth

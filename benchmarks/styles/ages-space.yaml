base: ages
opponent: marshal-space

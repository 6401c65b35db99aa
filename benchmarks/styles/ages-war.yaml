base: ages
opponent: marshal-war

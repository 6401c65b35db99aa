base: world
difficulty: 4

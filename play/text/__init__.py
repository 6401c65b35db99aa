"""The tools through which a language model plays a seat, and the player `llm` that holds them."""

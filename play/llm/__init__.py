"""The player `llm`: a language model behind an OpenAI-compatible address, which plays through the text tools."""

"""The keys of an observation: each declares its columns and draws them."""

"""The mirror puzzles, from art/puzzles/ to their pack: source, pictures, proofs, pack."""

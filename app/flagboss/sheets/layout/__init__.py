"""The page layout kit that every sheet is made with."""

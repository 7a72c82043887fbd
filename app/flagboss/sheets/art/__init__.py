"""Original vector art: war machines under their hit squares, side views, and tokens for stands."""

from flagboss.sheets.art.machines import PICTURE_SIZE, picture
from flagboss.sheets.art.silhouettes import as_fitted, silhouette
from flagboss.sheets.art.tokens import TOKEN_SIZE, token

__all__ = ["PICTURE_SIZE", "TOKEN_SIZE", "as_fitted", "picture", "silhouette", "token"]

"""A page that plays: the sheet, the art, the engine, and the script that joins them."""

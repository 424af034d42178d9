"""Play by link: a game against somebody who has the playable page, or another Hexwright."""

"""Battles: `/battle` and `/measure`, and a battle's posts, preview, touch panel and lessons."""

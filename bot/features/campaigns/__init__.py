"""Campaigns: `/campaign`, and a campaign's posts, preview and order menus."""

"""What players see of a campaign: previews, menus, news and the look back."""

"""Plans. Each turn a plan comes to ordinary orders, so the rules of a game never see one."""

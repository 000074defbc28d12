"""The menus' pages."""

"""The main window, its menus, and the ways in and out."""

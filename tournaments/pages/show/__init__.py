"""The big screen: a tournament told in chapters of scenes, which `js/show/` performs."""

"""The course: one module for each lesson's words and cases, and `page` to show any of them."""

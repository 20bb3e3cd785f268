"""Linear models over sparse counts, and the learners that fit them."""

"""The Python binding of Phone Harness. It forwards each helper to the host; see `phone_harness.helpers`."""

"""The screens and their parts. Each is handed its services, and says where to go next."""

library_parts += protocol_library

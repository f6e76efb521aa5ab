library_parts += protocol_library
library_parts += static_library('gestured-input',
  'bus_link.cpp',
  'connection.cpp',
  'poller.cpp',
  dependencies: recognition,
)

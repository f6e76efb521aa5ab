#pragma once

#include <cstddef>

/// How often this program and its libraries have called operator new. Link allocations.cpp.
std::size_t allocation_count();

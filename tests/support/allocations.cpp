#include "tests/support/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {
std::size_t allocations_so_far = 0;
}

std::size_t allocation_count() {
    return allocations_so_far;
}

// Inlined, these look to the compiler like a `new` that is passed to `free`.
// NOLINTBEGIN(cppcoreguidelines-no-malloc)
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations_so_far;
    if (void* memory = std::malloc(size == 0 ? 1 : size))
        return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(cppcoreguidelines-no-malloc)

#pragma once

#include <pthread.h>
#include <unistd.h>

#include <memory>
#include <utility>

namespace gestured {

template <auto Release>
struct ReleaseWith {
    template <typename T>
    void operator()(T* handle) const {
        // NOLINTNEXTLINE(cppcoreguidelines-no-malloc,bugprone-multi-level-*): this is the RAII
        Release(handle);
    }
};

/// Owns a C library's object: `Handle<udev, udev_unref>`.
template <typename T, auto Release>
using Handle = std::unique_ptr<T, ReleaseWith<Release>>;

/// Lets a C function fill a Handle through its `T**` parameter, like C++23's std::out_ptr. The
/// handle is set at the end of the full expression.
template <typename Owner>
class Out {
public:
    explicit Out(Owner& owner) : owner_(owner) {}
    Out(const Out&) = delete;
    Out& operator=(const Out&) = delete;
    ~Out() { owner_.reset(raw_); }

    operator typename Owner::pointer *() { return &raw_; }

private:
    Owner& owner_;
    typename Owner::pointer raw_ = nullptr;
};

/// Puts off pthread_cancel for a scope: neither a destructor nor sd-bus survives being unwound.
class Uncancellable {
public:
    Uncancellable() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before_); }
    Uncancellable(const Uncancellable&) = delete;
    Uncancellable& operator=(const Uncancellable&) = delete;
    ~Uncancellable() { pthread_setcancelstate(before_, nullptr); }

private:
    int before_ = 0;
};

/// Owns a file descriptor.
class Fd {
public:
    Fd() = default;
    explicit Fd(int fd) : fd_(fd) {}
    Fd(Fd&& other) noexcept : fd_(other.release()) {}
    Fd& operator=(Fd other) noexcept {
        std::swap(fd_, other.fd_);
        return *this;
    }
    ~Fd() {
        if (fd_ < 0)
            return;
        const Uncancellable scope;
        close(fd_);
    }

    int get() const { return fd_; }
    int release() { return std::exchange(fd_, -1); }
    explicit operator bool() const { return fd_ >= 0; }

private:
    int fd_ = -1;
};

} // namespace gestured

// From a frame being written to the client's callback, beside two relays that do no work.

#include "protocol/wire/bus.hpp"
#include "protocol/wire/dict.hpp"
#include "tests/bench/daemon/rig.hpp"

#include <gestured/input.hpp>

#include <gio/gio.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <random>
#include <thread>

namespace gestured::bench {
namespace {

constexpr int rounds = 9;
constexpr int frames_per_round = 500;
/// With four routes in turn, each sees 250 frames a second, and the CPUs sleep in between.
constexpr auto pause = std::chrono::milliseconds(1);

template <typename T>
using GHandle = Handle<T, g_object_unref>;

GHandle<GDBusConnection> gdbus_over(int fd, bool server) {
    const GHandle<GSocket> socket(g_socket_new_from_fd(fd, nullptr));
    const GHandle<GSocketConnection> stream(
        g_socket_connection_factory_create_connection(socket.get()));
    return GHandle<GDBusConnection>(g_dbus_connection_new_sync(
        G_IO_STREAM(stream.get()), server ? "0123456789abcdef0123456789abcdef" : nullptr,
        server ? G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_SERVER
               : G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT,
        nullptr, nullptr, nullptr));
}

/// Runs in a child, with frames on standard input and the client on standard output.
void relay(std::string_view kind) {
    const auto gdbus = kind == "gdbus" ? gdbus_over(STDOUT_FILENO, true) : nullptr;
    std::array<char, 4096> frame{};
    for (ssize_t size = 0; (size = read(STDIN_FILENO, frame.data(), frame.size())) > 0;) {
        if (gdbus)
            g_dbus_connection_emit_signal(
                gdbus.get(), nullptr, "/relay", "org.example.Relay", "Update",
                g_variant_new("(uudiut)", 1, 1, 0.5, 2, 1, guint64{1}), nullptr);
        else
            send(STDOUT_FILENO, frame.data(), size, 0);
    }
}

class Route {
public:
    virtual ~Route() = default;

    double microseconds_for_a_frame() {
        const std::string& frame = swipe_.next();
        arrived_.reset();
        const Clock::time_point written = Clock::now();
        source().write(frame);
        while (!arrived_)
            wait_and_dispatch();
        return std::chrono::duration<double, std::micro>(*arrived_ - written).count();
    }

protected:
    virtual const Child& source() const = 0;
    virtual void wait_and_dispatch() = 0;
    void callback() { arrived_ = Clock::now(); }

    void start_swipe() {
        source().write(swipe_.start());
        while (!arrived_)
            wait_and_dispatch();
    }

private:
    EndlessSwipe swipe_{2};
    std::optional<Clock::time_point> arrived_;
};

class RelayRoute : public Route {
protected:
    RelayRoute(const char* kind, int socket_type) {
        std::array<int, 2> ends{};
        socketpair(AF_UNIX, socket_type | SOCK_CLOEXEC, 0, ends.data());
        socket_ = Fd(ends[0]);
        relay_.emplace(std::vector<std::string>{"/proc/self/exe", kind}, Fd(ends[1]).get());
    }
    const Child& source() const override { return *relay_; }

    Fd socket_;
    std::optional<Child> relay_;
};

class FloorRoute : public RelayRoute {
public:
    FloorRoute() : RelayRoute("floor", SOCK_SEQPACKET) {}

private:
    void wait_and_dispatch() override {
        pollfd readable{socket_.get(), POLLIN, 0};
        poll(&readable, 1, -1);
        if (recv(socket_.get(), packet_.data(), packet_.size(), 0) > 0)
            callback();
    }

    std::array<char, 4096> packet_{};
};

class GdbusRoute : public RelayRoute {
public:
    GdbusRoute() : RelayRoute("gdbus", SOCK_STREAM), bus_(gdbus_over(socket_.release(), false)) {
        const auto heard = [](GDBusConnection*, const char*, const char*, const char*, const char*,
                              GVariant*,
                              void* route) { static_cast<GdbusRoute*>(route)->callback(); };
        g_dbus_connection_signal_subscribe(bus_.get(), nullptr, nullptr, "Update", nullptr, nullptr,
                                           G_DBUS_SIGNAL_FLAGS_NONE, heard, this, nullptr);
    }

private:
    void wait_and_dispatch() override { g_main_context_iteration(nullptr, TRUE); }

    GHandle<GDBusConnection> bus_;
};

class LibraryRoute : public Route {
public:
    LibraryRoute() {
        while (input_.state() != ConnectionState::active)
            wait_and_dispatch();
        start_swipe();
    }

private:
    const Child& source() const override { return daemon_; }
    void wait_and_dispatch() override {
        input_.wait();
        input_.dispatch();
    }

    Daemon daemon_;
    Input input_{{.bus = BusKind::session}};
    Registration binding_ = input_.bind(Type::swipe, 2, On::started | On::updated,
                                        [this](const InputEvent&) { callback(); });
};

class SignalRoute : public Route {
public:
    SignalRoute() {
        const auto heard = [](sd_bus_message*, void* route, sd_bus_error*) {
            static_cast<SignalRoute*>(route)->callback();
            return 1;
        };
        check(sd_bus_open_user(Out(bus_)), "cannot connect");
        check(sd_bus_match_signal(bus_.get(), Out(match_), nullptr, bus_path, bus_interface,
                                  "Swipe", heard, this),
              "cannot match");
        check(sd_bus_call_method(bus_.get(), bus_name, bus_path, bus_interface, "Subscribe",
                                 nullptr, nullptr, "a{sv}", 0),
              "cannot subscribe");
        start_swipe();
    }

private:
    const Child& source() const override { return daemon_; }
    void wait_and_dispatch() override {
        sd_bus_wait(bus_.get(), UINT64_MAX);
        while (sd_bus_process(bus_.get(), nullptr) > 0) {
        }
    }

    Daemon daemon_;
    BusHandle bus_;
    SlotHandle match_;
};

void compare_routes() {
    struct Result {
        const char* name;
        std::unique_ptr<Route> route;
        std::vector<double> samples;
        std::vector<double> medians;
        std::vector<double> tails;
    };
    std::array results{Result{"bare relay (the floor)", std::make_unique<FloorRoute>()},
                       Result{"GDBus relay", std::make_unique<GdbusRoute>()},
                       Result{"stream, through libgestured", std::make_unique<LibraryRoute>()},
                       Result{"signals, through dbus-daemon", std::make_unique<SignalRoute>()}};
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    std::mt19937 random;
    for (int round = 0; round < rounds; ++round) {
        for (int frame = 0; frame < frames_per_round; ++frame) {
            // So that no route always inherits the same one's caches.
            std::ranges::shuffle(order, random);
            for (const std::size_t i : order) {
                std::this_thread::sleep_for(pause);
                results[i].samples.push_back(results[i].route->microseconds_for_a_frame());
            }
        }
        for (Result& result : results) {
            result.medians.push_back(quantile(result.samples, 0.5));
            result.tails.push_back(quantile(result.samples, 0.99));
            result.samples.clear();
        }
    }

    const auto median = [&](std::size_t i) { return quantile(results[i].medians, 0.5); };
    const auto tail = [&](std::size_t i) { return quantile(results[i].tails, 0.5); };
    fmt::print("{:30} {:>9} {:>8} {:>8} {:>8} {:>8}\n", "", "median us", "x floor", "x GDBus",
               "p99 us", "x floor");
    for (std::size_t i = 0; i < results.size(); ++i)
        fmt::print("{:30} {:9.1f} {:8.2f} {:8.2f} {:8.1f} {:8.2f}\n", results[i].name, median(i),
                   median(i) / median(0), median(i) / median(1), tail(i), tail(i) / tail(0));
}

} // namespace
} // namespace gestured::bench

int main(int argc, char** argv) try {
    if (argc > 1)
        gestured::bench::relay(argv[1]);
    else
        gestured::bench::compare_routes();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

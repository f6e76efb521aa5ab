// The real daemon's cost as fingers, subscribers and zones grow; its timer; and its memory.

#include "tests/bench/daemon/rig.hpp"

#include <gestured/connection.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace gestured::bench {
namespace {

Connection subscribe(const Options& options) {
    Connection connection(options, BusKind::session);
    while (connection.poll(), connection.state() != ConnectionState::active)
        connection.wait();
    return connection;
}

/// Returns the last of the next events.
Event await(Connection& connection) {
    for (;;) {
        if (const auto events = connection.poll(); !events.empty())
            return events.back();
        connection.wait();
    }
}

/// The fingers are in the last one.
std::vector<Zone> zones(int count) {
    std::vector<Zone> list;
    for (int i = 1; i <= count; ++i)
        list.push_back({std::to_string(i), {0, 0}, {1, i < count ? 0.01 : 1}});
    return list;
}

void measure_cost(int fingers, int subscribers, int zone_count) {
    constexpr int frames = 5000;
    const Daemon daemon;
    std::vector<Connection> connections;
    connections.reserve(subscribers);
    for (int i = 0; i < subscribers; ++i)
        connections.push_back(subscribe({.zones = zones(zone_count)}));
    const auto play = [&](const std::string& frame) {
        daemon.write(frame);
        // The last to be served first, so that we are woken once.
        std::for_each(connections.rbegin(), connections.rend(), await);
    };

    EndlessSwipe swipe(fingers);
    play(swipe.start());
    const auto before = daemon.cpu_time();
    for (int i = 0; i < frames; ++i)
        play(swipe.next());
    const std::chrono::duration<double, std::micro> cost = (daemon.cpu_time() - before) / frames;
    fmt::print(
        "{:3} fingers {:4} subscribers {:3} zones: {:7.1f} us of CPU a frame, {:5} kB anonymous\n",
        fingers, subscribers, zone_count, cost.count(), daemon.status("RssAnon"));
}

void measure_hold_timer() {
    const Daemon daemon;
    Connection connection =
        subscribe({.types = {Type::hold}, .gestures = {{"slop_mm", 100}, {"hold_ms", 40}}});
    const EndlessSwipe finger(1);
    std::vector<double> lateness_ms;
    for (int i = 0; i < 200; ++i) {
        daemon.write(finger.start());
        const Time deadline = await(connection).time;
        lateness_ms.push_back(
            std::chrono::duration<double, std::milli>(Clock::now().time_since_epoch() - deadline)
                .count());
        daemon.write(finger.lift());
        await(connection);
    }
    fmt::print(
        "a hold reaches the client after its deadline by: median {:.2f} ms, worst {:.2f} ms\n",
        quantile(lateness_ms, 0.5), quantile(lateness_ms, 1));
}

void measure_endurance() {
    constexpr int frames_per_swipe = 200;
    const Daemon daemon;
    Connection connection = subscribe({.types = {Type::swipe, Type::touch}});
    EndlessSwipe swipe(2);
    std::string text = swipe.start();
    for (int i = 3; i < frames_per_swipe; ++i)
        text += swipe.next();
    text += swipe.lift();

    for (long frames = frames_per_swipe; frames <= 10'000'000; frames += frames_per_swipe) {
        daemon.write(text);
        while (await(connection).phase != Phase::end) {
        }
        if (frames == 10'000 || frames == 10'000'000)
            fmt::print("after {:8} frames: {} kB resident, {} kB anonymous, {} thread\n", frames,
                       daemon.status("VmRSS"), daemon.status("RssAnon"), daemon.status("Threads"));
    }
}

} // namespace
} // namespace gestured::bench

int main() try {
    using namespace gestured::bench;
    measure_cost(1, 1, 1);
    measure_cost(10, 1, 1);
    measure_cost(1, 100, 1);
    measure_cost(1, 1, 32);
    measure_hold_timer();
    measure_endurance();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

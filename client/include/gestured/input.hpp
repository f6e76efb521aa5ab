#pragma once

#include <gestured/connection.hpp>
#include <gestured/registration.hpp>
#include <gestured/shapes.hpp>

#include <initializer_list>
#include <span>

namespace gestured {

enum class InputSource : std::uint8_t {
    /// The daemon. Contacts that the game feeds stand in unless it delivers a touchscreen.
    daemon,
    /// Only contacts that the game feeds. No bus is opened.
    local,
};

struct InputOptions {
    InputSource source = InputSource::daemon;
    /// At most one `update` a frame for each gesture and touch, carrying the change of all.
    bool merge_updates = false;
    Thresholds thresholds{};
    /// The size of the window on the glass, for fed contacts: thresholds are in millimetres.
    Millimetres window_mm{300, 200};

    // These concern the daemon alone; see Options.
    BusKind bus = BusKind::system;
    std::optional<std::uint32_t> device{};
    Rotation rotation = Rotation::none;
    bool touchpads = false;

    /// Asks for Type::idle after this long without a touch, from 5, and for Type::active.
    std::optional<double> idle_seconds{};

    friend bool operator==(const InputOptions&, const InputOptions&) = default;
};

/// A part of the picture that recognises on its own: fingers in different zones never make one
/// gesture. A finger belongs to the first zone that it lands in, wherever it then goes.
struct InputZone {
    std::string_view name{}; ///< Unique, 1 to 63 bytes of UTF-8; it is copied
    Rect area{};
    TypeSet types = TypeSet::gestures(); ///< Touches are reported in any case

    friend bool operator==(const InputZone&, const InputZone&) = default;
};

/// The other four fence off what is outside the viewport.
inline constexpr std::size_t max_input_zones = max_zones - 4;

/// Gestures that the desktop must not hear; see gestured-filter(8).
struct ConsumedGesture {
    Type type = Type::touch; ///< `touch` is whatever the fingers do
    /// 0 is any number. Three or more are consumed at that count, whatever they then do.
    std::uint32_t fingers = 0;
    Edge edge = Edge::none; ///< Only swipes that come in from there
    Rect area{};            ///< Where the fingers land; by default the whole picture

    friend bool operator==(const ConsumedGesture&, const ConsumedGesture&) = default;
};

/// What a contact that the game feeds has done. Feed `cancel` for one that turns out to be a palm.
enum class Feed : std::uint8_t { down, move, up, cancel };

/// A fed contact as the recogniser gets it.
struct FedContact {
    Feed what = Feed::down;
    std::uint16_t slot = 0; ///< The lowest number free when it landed, below 256
    WindowPoint position{};
};

/// A frame without contacts marks a time at which something fell due, such as a hold.
using FeedWatcher = std::function<void(Time, Millimetres window_mm, std::span<const FedContact>)>;
using WarningHandler = std::function<void(std::string_view line)>;

namespace client {
struct RecordedFrame;
}

/// A game's touch input. Call `poll` or `dispatch` once a frame; nothing is lost in between.
///
/// It has no thread, and only `wait` blocks. Use it, with its registrations, from one thread at a
/// time. Callbacks run inside `poll` and `dispatch` only, and may do anything: register,
/// unregister, pause, or destroy the Input.
///
/// Who hears a gesture or a touch is settled when it begins. So no one gets an update without its
/// begin, and whoever saw a begin gets its end or a cancel, unless unregistered by then.
///
/// Bad arguments throw std::invalid_argument, which names the cause, and change nothing.
class GESTURED_EXPORT Input {
public:
    /// An absent daemon is a state, not an error.
    explicit Input(const InputOptions& options = {});
    Input(Input&&) noexcept;
    Input& operator=(Input&& other) noexcept;
    ~Input();

    // ---- Once a frame

    /// Runs the callbacks for all that happened since the last frame. With nothing pending it makes
    /// at most one system call. Called from a callback, it does nothing. If a callback throws, the
    /// others still get that event, the exception is passed on, and later events stay pending.
    void dispatch();

    /// Dispatches, and returns the gestures and touches that no recipient claimed, oldest first,
    /// paused or not. They last until the next `poll` or `dispatch`.
    std::span<const InputEvent> poll();

    /// For an event loop: call `poll` or `dispatch` while this is readable (level-triggered). It is
    /// the same descriptor for the life of the object.
    int fd();

    /// For a program without frames: blocks until `fd` is readable, a signal arrives or the time is
    /// up. Negative means no limit.
    void wait(Duration timeout = Duration(-1));

    /// The present on the clock of events' times: the game's own if it gives times to contacts that
    /// count, and otherwise CLOCK_MONOTONIC.
    Time now() const;

    // ---- Callbacks

    /// Binds a tap, hold, swipe or pinch of so many fingers, or of `any_fingers`. A tap is pressed
    /// and released in one event. Bindings fire in the order they were made.
    /// With `idle_seconds` and `any_fingers`, it also binds `idle` and `active`, which are like
    /// taps.
    [[nodiscard]] Registration bind(Type type, std::uint32_t fingers, On phases, Callback callback,
                                    const BindOptions& options = {});

    /// The shapes that strokes on the screen are matched against, bound or not.
    void set_shapes(ShapeSet shapes);
    /// Binds a drawn shape that `set_shapes` has given, or with "" all of them. Its strokes are
    /// also one-finger swipes, so a zone that has none has no shapes.
    [[nodiscard]] Registration bind_shape(std::string_view name, ShapeCallback callback,
                                          const BindOptions& options = {});

    /// Registers a recipient of single touches: `On::down`, `On::move`, `On::up`.
    [[nodiscard]] Registration on_touch(On phases, Callback callback,
                                        const TouchOptions& options = {});

    /// From a recipient's callback for `down` or `move`: keeps this touch from all who come after.
    /// It is no part of any gesture from then on: those who saw one begin with it get a cancel, and
    /// the other fingers go on without it. The daemon learns of that only now; it knows in advance
    /// of a recipient with `claims` and an `area`, so prefer that where it will do.
    void claim();

    /// Hears, at the next frame, of a binding whose zone does not exist or leaves out its type. By
    /// default that is written to standard error; an empty handler says nothing.
    void on_warning(WarningHandler handler);

    // ---- What is down, as of the last event dispatched

    /// Whether such a hold, swipe, pinch or touch has begun and not ended. A `zone` of "" is
    /// outside every zone.
    bool is_down(Type type, std::uint32_t fingers = any_fingers,
                 std::optional<std::string_view> zone = {}) const;

    bool touching() const;
    /// In the order they landed, claimed or not. Valid until the next event is dispatched.
    std::span<const InputFinger> fingers() const;
    /// Where the first of `fingers` is, or else where the last one lifted. A contact that is
    /// cancelled, as a palm is, leaves no trace here.
    Point location() const;

    // ---- Settings. Setting what is already set costs a comparison.

    /// While paused, only callbacks marked `when_paused` run; the others get a cancel for what they
    /// saw begin. Set from a callback, it applies from the next event.
    void set_paused(bool paused);
    bool paused() const;

    /// While input is ignored, all that was open is cancelled and nothing else arrives, in any way.
    /// Fingers that are down during that time never count, not even afterwards.
    void set_ignoring(bool ignoring);
    bool ignoring() const;

    /// Fed contacts are relative to the window, so its place on the screen is no matter to them.
    void set_viewport(const Viewport& viewport);
    const Viewport& viewport() const;

    /// Replaces the zones, which follow the viewport. Fingers already down keep theirs.
    void set_zones(std::span<const InputZone> zones);
    void set_zones(std::initializer_list<InputZone> zones) {
        set_zones(std::span(zones.begin(), zones.size()));
    }

    /// Replaces what gestured-filter is to keep from the desktop, up to `max_claims` kinds. They
    /// follow the viewport, and nothing is consumed while the game is ignoring.
    void set_consumed(std::span<const ConsumedGesture> gestures);
    void set_consumed(std::initializer_list<ConsumedGesture> gestures) {
        set_consumed(std::span(gestures.begin(), gestures.size()));
    }

    /// Fingers already down keep their thresholds. Another `source`, `bus` or `window_mm` cancels
    /// those that it concerns.
    void set_options(const InputOptions& options);
    const InputOptions& options() const;

    // ---- The daemon; see Connection. With InputSource::local the state is `active`.

    ConnectionState state() const;
    const std::string& reason() const;
    std::uint64_t losses() const;
    /// They last until the next frame or `set_options`.
    std::span<const DeviceInfo> devices() const;
    /// Those in effect on a device, or for 0 on fed contacts.
    Thresholds thresholds(std::uint32_t device = 0) const;
    /// Whether the daemon delivers a touchscreen. Fed contacts count unless it does.
    bool hears_touchscreen() const;

    // ---- Without the daemon

    /// Gives a contact of the game's own to the daemon's recogniser, run in this process. `id` is
    /// any number that names it while it is down. Contacts with the same time make one frame. One
    /// that is not down, such as a hovering mouse, or that lands outside the window is ignored.
    ///
    /// Without `time` it happens now, on CLOCK_MONOTONIC. Once given a time, the Input keeps to the
    /// game's clock: call `advance` every frame, or no hold will begin under a resting finger. If
    /// that clock goes back, what is open is cancelled, and all goes on from the new time.
    ///
    /// Several positions of a contact at one time are spread over the time before, so that a flick
    /// that arrives within one frame has a velocity.
    void feed(Feed what, std::int64_t id, WindowPoint position, std::optional<Time> time = {});
    void advance(Time now);

    /// Shows the watcher, in place of any before, each frame of the fed contacts that count. It
    /// must neither throw nor use the Input. See <gestured/replay.hpp> for one that writes a file.
    void watch_feed(FeedWatcher watcher);

private:
    friend class Replay;
    void feed_recorded(const client::RecordedFrame& frame);

    class Impl;
    std::shared_ptr<Impl> impl_;
};

} // namespace gestured

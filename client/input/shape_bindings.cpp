#include "client/input/shape_bindings.hpp"

#include "protocol/base/clock.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

namespace gestured::client {

std::shared_ptr<Listener> ShapeBindings::add(std::string_view name, ShapeCallback callback,
                                             const BindOptions& options) {
    if (!callback)
        throw InvalidInput("the callback is empty");
    if (!name.empty() && !tracker_.shapes().contains(name))
        throw InvalidInput("set_shapes has given no shape {}", quote(name));
    auto listener = listeners_.add(binding_of(
        options, [this, wanted = std::string(name), call = std::move(callback)](const InputEvent&) {
            if (wanted.empty() || wanted == current_.name)
                call(current_.event);
        }));
    in_use_ = true;
    return listener;
}

void ShapeBindings::feed(const Pending& pending, Gate gate, bool withheld) {
    const Event& event = pending.event;
    if (!event.has_position)
        return;
    // What was over before this event belongs to the time before it.
    tracker_.advance(event.time, drawn_);
    take_drawn();
    if (gate.paused)
        last_paused_ = event.time;
    else if (event.time < last_paused_)
        last_paused_.reset(); // The game's clock has started again.

    const std::optional<Millimetres> size = size_of(event.device);
    if (withheld || gate.ignoring || !size) {
        tracker_.discard(event);
        return;
    }
    mapping_ = pending.mapping;
    tracker_.feed(event, *size, drawn_);
    take_drawn();
}

void ShapeBindings::forget_drawings() {
    tracker_.clear();
    found_.clear();
    called_.reset();
}

void ShapeBindings::advance() {
    listeners_.collect();
    if (!tracker_.deadline())
        return;
    tracker_.advance(sources_.now(), drawn_);
    take_drawn();
}

std::optional<Time> ShapeBindings::due() const {
    if (has_calls())
        return Time::zero();
    const std::optional<Time> deadline = tracker_.deadline();
    if (!deadline || sources_.hears_touchscreen())
        return deadline;
    const Duration left = *deadline - sources_.now();
    return monotonic_now() + left;
}

std::optional<Millimetres> ShapeBindings::size_of(std::uint32_t device) const {
    if (device == 0)
        return sources_.options().window_mm;
    if (!sources_.daemon())
        return std::nullopt;
    const bool turned = static_cast<int>(sources_.options().rotation) % 180 != 0;
    for (const DeviceInfo& info : sources_.daemon()->devices().all())
        if (info.id == device)
            return turned ? Millimetres{info.size.y, info.size.x} : info.size;
    return std::nullopt;
}

void ShapeBindings::take_drawn() {
    for (shapes::DrawnShape& shape : drawn_) {
        const Event& whole = shape.event;
        const Point middle = mapping_->to_game(whole.position);
        const Point extent = mapping_->travel_to_game(shape.bounds.size);
        const Point size{std::abs(extent.x), std::abs(extent.y)};
        found_.push_back({std::move(shape.name),
                          {.score = shape.score,
                           .position = middle,
                           .start = mapping_->to_game(whole.start),
                           .bounds = {middle - size / 2, size},
                           .time = whole.time,
                           .duration = whole.duration,
                           .device = whole.device,
                           .strokes = static_cast<std::uint32_t>(shape.strokes),
                           .zone = whole.zone},
                          last_paused_ >= whole.time - whole.duration});
    }
    drawn_.clear();
}

void ShapeBindings::call_next(Gate gate) {
    if (!called_) {
        current_ = found_.front();
        current_.event.name = current_.name;
        listeners_.find({.type = Type::touch, .fingers = 1, .zone = current_.event.zone},
                        gate.paused || current_.paused, audience_);
        called_ = 0;
    }
    if (*called_ < audience_.size() && !gate.ignoring) {
        const std::shared_ptr<Listener> listener = audience_[(*called_)++];
        listener->call({});
        return;
    }
    found_.erase(found_.begin());
    called_.reset();
}

} // namespace gestured::client

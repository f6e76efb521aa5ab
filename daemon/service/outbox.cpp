#include "daemon/service/outbox.hpp"

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

namespace gestured {

Outbox::Outbox(std::unique_ptr<Channel> channel) : channel_(std::move(channel)) {
    channel_->on_room = [this] { flush(); };
}

void Outbox::post(std::span<const Event> events) {
    if (backlog_.empty())
        events = events.subspan(channel_->send(events));
    for (const Event& event : events)
        keep(event);
}

void Outbox::post(Notice notice) {
    if (backlog_.empty() && channel_->send(notice))
        return;
    // With no event between them, only the latest change of state matters.
    const auto* last = backlog_.empty() ? nullptr : std::get_if<Notice>(&backlog_.back());
    if (last != nullptr && last->kind != Notice::Kind::lost && notice.kind != Notice::Kind::lost)
        backlog_.pop_back();
    backlog_.emplace_back(notice);
}

void Outbox::give_up() {
    std::unordered_set<std::uint64_t> never_begun;
    std::optional<Notice> state;
    for (const Item& item : std::exchange(backlog_, {})) {
        if (const auto* event = std::get_if<Event>(&item)) {
            if (event->phase == Phase::begin || event->type == Type::tap)
                never_begun.insert(event->id);
            else if (event->phase != Phase::update && !never_begun.contains(event->id))
                backlog_.push_back(item);
        } else if (std::get<Notice>(item).kind != Notice::Kind::lost) {
            state = std::get<Notice>(item);
        }
    }
    backlog_.emplace_back(Notice{Notice::Kind::lost});
    if (state)
        backlog_.emplace_back(*state);
}

void Outbox::keep(const Event& event) {
    if (event.phase == Phase::update) {
        const auto earlier =
            std::find_if(backlog_.rbegin(), backlog_.rend(), [&](const Item& item) {
                const auto* other = std::get_if<Event>(&item);
                return other != nullptr && other->id == event.id;
            });
        if (earlier != backlog_.rend() && std::get<Event>(*earlier).phase == Phase::update)
            backlog_.erase(std::next(earlier).base());
    }
    backlog_.emplace_back(event);
}

void Outbox::flush() {
    while (!backlog_.empty()) {
        if (const auto* notice = std::get_if<Notice>(&backlog_.front())) {
            if (!channel_->send(*notice))
                return;
            backlog_.pop_front();
        } else if (!flush_frame()) {
            return;
        }
    }
}

/// Sends together the events at the front that happened together.
bool Outbox::flush_frame() {
    std::vector<Event> frame;
    for (const Item& item : backlog_) {
        const auto* event = std::get_if<Event>(&item);
        if (event == nullptr || (!frame.empty() && event->time != frame.front().time))
            break;
        frame.push_back(*event);
    }
    const std::size_t sent = channel_->send(frame);
    backlog_.erase(backlog_.begin(), backlog_.begin() + static_cast<std::ptrdiff_t>(sent));
    return sent == frame.size();
}

} // namespace gestured

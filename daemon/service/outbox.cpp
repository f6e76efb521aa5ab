#include "daemon/service/outbox.hpp"

#include <malloc.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace gestured {

void Backlogs::resized(std::size_t before, std::size_t after) {
    total_ = total_ - before + after;
    return_memory();
}

void Backlogs::closed() {
    --outboxes_;
    return_memory();
}

void Backlogs::return_memory() {
    // A subscriber takes about as much as that many events.
    constexpr std::size_t subscriber = 32, worth_returning = 256;
    const std::size_t held = total_ + outboxes_ * subscriber;
    peak_ = std::max(peak_, held);
    if (peak_ < worth_returning || held > peak_ / 2)
        return;
    peak_ = held;
#ifdef __GLIBC__ // Which keeps freed pages that lie below one in use
    malloc_trim(0);
#endif
}

Outbox::Outbox(std::unique_ptr<Channel> channel, Backlogs& backlogs)
    : channel_(std::move(channel)), backlogs_(backlogs) {
    channel_->on_room = [this] { flush(); };
    backlogs_.opened();
}

Outbox::~Outbox() {
    backlog_.clear();
    recount();
    backlogs_.closed();
}

[[gnu::hot]] void Outbox::post(std::span<const Event> events) {
    if (backlog_.empty())
        events = events.subspan(send(events));
    if (events.empty())
        return;
    for (const Event& event : events)
        keep(event);
    recount();
}

void Outbox::post(Notice notice) {
    if (backlog_.empty() && channel_->send(notice))
        return;
    // With no event between them, only the latest change of state matters.
    const auto* last = backlog_.empty() ? nullptr : std::get_if<Notice>(&backlog_.back());
    if (last != nullptr && last->kind != Notice::Kind::lost && notice.kind != Notice::Kind::lost)
        backlog_.pop_back();
    backlog_.emplace_back(notice);
    recount();
}

void Outbox::give_up() {
    std::optional<Notice> state;
    backlog_.remove_if([&](const Item& item) {
        if (const auto* event = std::get_if<Event>(&item))
            return event->phase == Phase::update || std::ranges::count(open_, event->id) == 0;
        if (std::get<Notice>(item).kind != Notice::Kind::lost)
            state = std::get<Notice>(item);
        return true;
    });
    backlog_.emplace_back(Notice{Notice::Kind::lost});
    if (state)
        backlog_.emplace_back(*state);
    ++backlogs_.losses;
    recount();
}

[[gnu::hot]] std::size_t Outbox::send(std::span<const Event> events) {
    const std::size_t sent = channel_->send(events);
    for (const Event& event : events.first(sent)) {
        if (event.phase == Phase::begin)
            open_.push_back(event.id);
        else if (event.phase != Phase::update)
            std::erase(open_, event.id);
    }
    return sent;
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
    while (!backlog_.empty() && flush_front()) {
    }
    recount();
}

/// Sends the first notice, or together the first events that happened together.
bool Outbox::flush_front() {
    if (const auto* notice = std::get_if<Notice>(&backlog_.front())) {
        const bool sent = channel_->send(*notice);
        if (sent)
            backlog_.pop_front();
        return sent;
    }
    std::vector<Event> frame;
    for (const Item& item : backlog_) {
        const auto* event = std::get_if<Event>(&item);
        if (event == nullptr || (!frame.empty() && event->time != frame.front().time))
            break;
        frame.push_back(*event);
    }
    const std::size_t sent = send(frame);
    backlog_.erase(backlog_.begin(),
                   std::next(backlog_.begin(), static_cast<std::ptrdiff_t>(sent)));
    return sent == frame.size();
}

void Outbox::recount() {
    backlogs_.resized(std::exchange(counted_, size()), size());
}

} // namespace gestured

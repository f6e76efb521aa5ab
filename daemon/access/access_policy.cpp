#include "daemon/access/access_policy.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured {
namespace {

/// Within the ten seconds that gesturectl waits.
constexpr Duration lookup_patience = std::chrono::seconds(8);
constexpr Duration lookup_retry_delay = std::chrono::seconds(5);
/// A local database answers sooner, so a reload need not cancel anyone's gesture.
constexpr Duration doubted_answer_life = std::chrono::milliseconds(250);
constexpr std::size_t max_calls_per_user = 512;

} // namespace

std::optional<std::string> Rights::refusal(const Options& options) const {
    const bool only_shortcuts = !options.positions && options.zones.empty() &&
                                options.gestures.empty() && !options.types.contains(Type::touch);
    if (access != Access::shortcuts || only_shortcuts)
        return std::nullopt;
    return fmt::format("Touch positions, zones and thresholds are for the group {0}: {1}run "
                       "'sudo usermod -aG {0} {2}', or ask for shortcuts alone (positions: false)",
                       group_name,
                       complete ? "" : "the user database does not answer, so try again, or ",
                       user_name);
}

void AccessPolicy::guard(sd_bus* system_bus, std::function<void()> on_change) {
    sd_event* loop = sd_bus_get_event(system_bus);
    on_change_ = std::move(on_change);
    database_.emplace(loop,
                      [this](uid_t user, const Account& account) { answered(user, account); });
    timer_.emplace(loop, [this] { time_passed(); });
    timer_->set_priority(SD_EVENT_PRIORITY_IMPORTANT);
    seats_.emplace(system_bus, [this] { seat_changed(); });
}

void AccessPolicy::look_everyone_up_again() {
    for (auto& [user, answer] : answers_)
        answer.doubt();
    for (auto& [user, question] : questions_)
        question.outdated = true;
    if (timer_)
        set_timer();
}

void AccessPolicy::look_up(uid_t user, std::function<void(const Rights&)> callback) {
    if (is_exempt(user)) {
        callback({.access = Access::trusted, .complete = true});
        return;
    }
    Question& question = ask(user);
    if (monotonic_now() >= question.overdue || question.callbacks.size() == max_calls_per_user) {
        callback({});
        return;
    }
    question.callbacks.push_back(std::move(callback));
    set_timer();
}

Suspension AccessPolicy::obstacle(uid_t user, bool wants_positions, const std::string& seat) {
    if (is_exempt(user))
        return Suspension::none;
    const auto known = answers_.find(user);
    if (known == answers_.end() || known->second.doubted)
        ask(user);
    const Access access = access_of(known != answers_.end() ? known->second.account : Account{});
    if (access == Access::trusted)
        return Suspension::none;
    if (access == Access::shortcuts && wants_positions)
        return Suspension::not_member;
    return seats_->obstacle(seat, user);
}

/// A name that leaves the configuration stops counting without a look-up.
Access AccessPolicy::access_of(const Account& account) const {
    if (std::ranges::count(trusted_users_, account.trusted_as) > 0)
        return Access::trusted;
    return account.member ? Access::member : Access::shortcuts;
}

AccessPolicy::Question& AccessPolicy::ask(uid_t user) {
    const auto [entry, added] = questions_.try_emplace(user);
    if (added) {
        entry->second.overdue = monotonic_now() + lookup_patience;
        database_->ask(user, trusted_users_);
    }
    return entry->second;
}

void AccessPolicy::answered(uid_t user, const Account& account) {
    if (std::exchange(questions_.at(user).outdated, false)) {
        database_->ask(user, trusted_users_);
        return;
    }
    const Question question = std::move(questions_.extract(user).mapped());
    const Rights rights{access_of(account), account.name, account.complete};

    // A failure does not disprove an answer that nothing has put in doubt.
    Answer& answer = answers_[user];
    const Access before = access_of(answer.account);
    if (account.complete)
        answer = {account};
    else if (answer.doubted || rights.access >= before)
        answer = {.account = account, .next_step = monotonic_now() + lookup_retry_delay};
    set_timer();

    if (access_of(answer.account) != before)
        on_change_();
    for (const auto& callback : question.callbacks)
        callback(rights);
}

void AccessPolicy::seat_changed() {
    for (auto& [user, answer] : answers_)
        if (access_of(answer.account) != Access::trusted)
            answer.doubt();
    set_timer();
    on_change_();
}

void AccessPolicy::Answer::doubt() {
    if (!std::exchange(doubted, true))
        next_step = monotonic_now() + doubted_answer_life;
}

void AccessPolicy::time_passed() {
    const Time now = monotonic_now();
    const auto is_due = [&](const Answer& answer) {
        return answer.next_step.value_or(Time::max()) <= now;
    };
    std::erase_if(answers_,
                  [&](const auto& entry) { return entry.second.doubted && is_due(entry.second); });
    for (auto& [user, answer] : answers_)
        if (is_due(answer))
            answer.doubt();
    on_change_();

    for (auto& [user, question] : questions_)
        if (question.overdue <= now)
            for (const auto& callback : std::exchange(question.callbacks, {}))
                callback({});
    set_timer();
}

void AccessPolicy::set_timer() {
    Time next = Time::max();
    for (const auto& [user, answer] : answers_)
        next = std::min(next, answer.next_step.value_or(next));
    for (const auto& [user, question] : questions_)
        if (!question.callbacks.empty())
            next = std::min(next, question.overdue);
    timer_->set(next == Time::max() ? std::nullopt : std::optional(next));
}

} // namespace gestured

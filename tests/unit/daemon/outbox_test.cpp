#include "daemon/service/outbox.hpp"
#include "daemon/service/user_quota.hpp"
#include "protocol/model/names.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace gestured {
namespace {

class NarrowChannel : public Channel {
public:
    std::size_t send(std::span<const Event> events) override {
        const std::size_t count = std::min(room, events.size());
        for (const Event& event : events.first(count))
            log.push_back(
                fmt::format("{} {} @{}", event.id, name_of(event.phase), event.time.count()));
        room -= count;
        return count;
    }

    bool send(Notice notice) override {
        if (room == 0)
            return false;
        --room;
        log.emplace_back(notice.kind == Notice::Kind::lost ? "lost" : name_of(notice.reason));
        return true;
    }

    std::size_t room = 0;
    std::vector<std::string> log;
};

class OutboxTest : public testing::Test {
protected:
    void post(std::uint64_t id, Phase phase, Type type = Type::swipe) {
        const Event event{.type = type, .phase = phase, .id = id, .time = ++now_};
        outbox.post({&event, 1});
    }

    /// One item at a time, the slowest that a subscriber can catch up.
    std::vector<std::string> catch_up() {
        while (channel.room == 0) {
            channel.room = 1;
            channel.on_room();
        }
        return channel.log;
    }

    std::unique_ptr<NarrowChannel> owned = std::make_unique<NarrowChannel>();
    NarrowChannel& channel = *owned;
    Backlogs backlogs;
    Outbox outbox{std::move(owned), backlogs};

private:
    Time now_{};
};

TEST_F(OutboxTest, MergesUpdatesAndKeepsTheOrderOfTime) {
    post(1, Phase::begin);
    post(1, Phase::update);
    post(2, Phase::begin);
    post(2, Phase::update);
    post(1, Phase::update);
    post(2, Phase::end);
    outbox.post(Notice{Notice::Kind::suspended, Suspension::inactive});
    outbox.post(Notice{Notice::Kind::suspended, Suspension::locked});
    EXPECT_THAT(catch_up(), testing::ElementsAre("1 begin @1", "2 begin @3", "2 update @4",
                                                 "1 update @5", "2 end @6", "locked"));
}

TEST_F(OutboxTest, GivingUpKeepsOnlyWhatClosesADeliveredBeginAndTheState) {
    channel.room = 2;
    post(1, Phase::begin);
    post(2, Phase::begin);
    post(1, Phase::update);
    post(1, Phase::end);
    post(3, Phase::end, Type::tap);
    post(4, Phase::begin);
    post(4, Phase::cancel);
    post(2, Phase::cancel);
    outbox.post(Notice{Notice::Kind::suspended, Suspension::locked});
    outbox.give_up();
    outbox.give_up();
    EXPECT_THAT(catch_up(), testing::ElementsAre("1 begin @1", "2 begin @2", "1 end @4",
                                                 "2 cancel @8", "lost", "locked"));
}

TEST_F(OutboxTest, GivingUpDropsEndsThatNeverHadABegin) {
    for (std::uint64_t id = 1; !outbox.overflowing(); ++id)
        post(id, Phase::end);
    outbox.give_up();
    EXPECT_THAT(catch_up(), testing::ElementsAre("lost"));
}

TEST_F(OutboxTest, BacklogsAreCountedTogetherWhileTheyLast) {
    std::list<Outbox> others;
    for (std::size_t total = 0; total < Backlogs::max_total; total += Outbox::max_backlog)
        others.emplace_back(std::make_unique<NarrowChannel>(), backlogs)
            .post(std::vector<Event>(Outbox::max_backlog));
    EXPECT_FALSE(backlogs.overflowing());
    post(1, Phase::end);
    EXPECT_TRUE(backlogs.overflowing());
    others.pop_back();
    EXPECT_FALSE(backlogs.overflowing());
}

TEST(UserQuota, KeepsAReserveForThoseWhoHaveLittle) {
    UserQuota quota({.per_user = 4, .common = 5, .guaranteed = 2, .total = 8});
    std::vector<UserQuota::Ticket> tickets;
    const auto take_all = [&](uid_t user) {
        int taken = 0;
        for (; auto ticket = quota.take(user); ++taken)
            tickets.push_back(std::move(*ticket));
        return taken;
    };
    EXPECT_THAT((std::vector{take_all(1), take_all(2), take_all(3), take_all(4)}),
                testing::ElementsAre(4, 2, 2, 0));
    tickets.clear();
    EXPECT_EQ(take_all(4), 4);
}

} // namespace
} // namespace gestured

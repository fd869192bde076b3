#include "client-lib/career_views.hpp"

#include <cstddef>

namespace muster::client {
namespace {

const muster_career* shelve_career(const v1::CareerSummary& summary, BytesView details, Shelf& shelf) {
  const auto shelve_player = [&shelf](const v1::CareerPlayer& player) {
    return shelf.keep(muster_career_player{.size = sizeof(muster_career_player),
                                           .key = shelf.safe_text(player.key()),
                                           .name = shelf.safe_text(player.name()),
                                           .invited = player.invited() ? 1 : 0});
  };
  const v1::CareerProgress& progress = summary.progress();
  return shelf.keep(muster_career{.size = sizeof(muster_career),
                                  .id = shelf.safe_text(summary.id()),
                                  .name = shelf.safe_text(summary.name()),
                                  .players = shelf.keep_each(summary.players(), shelve_player),
                                  .player_count = static_cast<std::size_t>(summary.players_size()),
                                  .places = progress.places(),
                                  .campaign = shelf.safe_text(progress.campaign()),
                                  .campaign_title = shelf.safe_text(progress.campaign_title()),
                                  .fate = progress.fate(),
                                  .next_mission = shelf.safe_text(progress.next_mission()),
                                  .missions_played = progress.missions_played(),
                                  .revision = summary.revision(),
                                  .changed_at = summary.changed_at(),
                                  .room = shelf.safe_text(summary.room()),
                                  .in_mission = summary.in_mission() ? 1 : 0,
                                  .last_match_id = shelf.safe_text(summary.last_match_id()),
                                  .details = shelf.bytes(details),
                                  .details_size = details.size()});
}

}  // namespace

const muster_career* shelve(const v1::Career& career, Shelf& shelf) {
  return shelve_career(career.summary(), career.details(), shelf);
}

const muster_career_answer* shelve(const v1::CareerAnswer& answer, Shelf& shelf) {
  const auto listed = [&shelf](const v1::CareerSummary& summary) {
    return shelve_career(summary, {}, shelf);
  };
  return shelf.keep(
      muster_career_answer{.size = sizeof(muster_career_answer),
                           .careers = shelf.keep_each(answer.careers(), listed),
                           .career_count = static_cast<std::size_t>(answer.careers_size()),
                           .career = answer.has_career() ? shelve(answer.career(), shelf) : nullptr,
                           .invitation = shelf.safe_text(answer.invitation()),
                           .file = shelf.bytes(answer.file()),
                           .file_size = answer.file().size()});
}

}  // namespace muster::client

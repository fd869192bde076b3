#pragma once

#include "cli/options.hpp"
#include "cli/report.hpp"

namespace muster::cli {

Result<Report> run(const ServeOptions& options);
Result<Report> run(const JoinOptions& options);
Result<Report> run(const MatchOptions& options);
Result<Report> run(const LoopbackOptions& options);
Result<Report> run(const ReplayInfoOptions& options);
Result<Report> run(const ReplayVerifyOptions& options);
Result<Report> run(const ReplayWatchOptions& options);
Result<Report> run(const ReplayDiffOptions& options);
Result<Report> run(const ReplayExportOptions& options);
Result<Report> run(const ContentCheckOptions& options);
Result<Report> run(const MapGenerateOptions& options);
Result<Report> run(const MapPreviewOptions& options);
Result<Report> run(const BenchBattleOptions& options);
Result<Report> run(const BenchSkirmishOptions& options);

}  // namespace muster::cli

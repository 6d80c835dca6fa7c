#include "campaign/scripts.hpp"

namespace cli {

void add_shard_scripts(const Campaign& campaign, Files& files) {
  const std::string program = R"("${EDGEMATCH:-edgematch}")";
  const std::string count = std::to_string(campaign.shards);
  files["shard.sh"] = std::string(script_start) +
                      (campaign.hunts ? "# A shard with no solution ends with 3.\n" : "exec ") + program +
                      " " + campaign.arguments + " --shard \"$1/" + count +
                      "\" --ledger \"${2:-shard}-$1.ledger\"" +
                      (campaign.lists_boards ? " > /dev/null\n"
                       : campaign.hunts      ? " || [ $? = 3 ]\n"
                                             : "\n");
  files["shard.cmd"] = "@echo off\r\nsetlocal\r\ncd /d \"%~dp0\"\r\nedgematch " + campaign.arguments +
                       " --shard %1/" + count + " --ledger shard-%1.ledger" +
                       (campaign.lists_boards ? " > NUL\r\n" : "\r\n");
  // It names the folder, since the ledgers of a big campaign would not fit on a command line.
  files["merge.sh"] = std::string(script_start) + "exec " + program + " merge" +
                      (files.contains("units.txt") ? " --units @units.txt" : "") + " \"$@\" .\n";
}

}  // namespace cli

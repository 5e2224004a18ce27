// `leaper train`, and what it makes, through the real program.

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/temporary_directory.hpp"

namespace leaper::testing {
namespace {

TEST_CASE("games become a network that the engine plays with") {
  const TemporaryDirectory folder;
  const std::string games = folder / "some games";
  const std::string network = folder / "new net.lnn";
  const Finished played =
      run_leaper({"train", "generate", games, "--games", "100", "--nodes", "1"});
  CHECK_THAT(played.out, containing("games 100 positions "));

  const std::vector<std::string> fit = {"train",   "fit", games,      "--out", network,
                                        "--width", "32",  "--epochs", "2"};
  CHECK_THAT(run_leaper(fit).out, containing("epoch 2 loss 0."));
  CHECK_FALSE(std::filesystem::exists(network + ".checkpoint"));
  CHECK_THAT(run_leaper(fit).err, containing("--overwrite"));
  CHECK(run_leaper({"train", "fit", games, "--out", games, "--overwrite"}).status == 2);
  const std::string child = folder / "child.lnn";
  CHECK_THAT(run_leaper({"train", "fit", games, "--from", network, "--out", child}).out,
             containing("wrote " + child + " width 32 "));
  CHECK_THAT(run_leaper({"train", "wdl", games}).out, containing("\nfitted even_chance "));

  const auto answers = lines_of(run_leaper({},
                                           "position fen l6/7/7/7/7/7/7/E6/6L w\neval\n"
                                           "setoption name EvalFile value " +
                                               network +
                                               "\neval\n"
                                               "setoption name EvalFile value " +
                                               games +
                                               "\neval\n"
                                               "setoption name EvalFile value <empty>\neval\n")
                                    .out);
  REQUIRE(answers.size() == 5);
  CHECK(answers[1] != answers[0]);
  CHECK_THAT(answers[2], containing("error: cannot use " + games + ": it is not a Leaper network"));
  CHECK(answers[3] == answers[1]);
  CHECK(answers[4] == answers[0]);
}

TEST_CASE("games become a policy that the engine searches with") {
  const TemporaryDirectory folder;
  const std::string games = folder / "games";
  const std::string policy = folder / "new.lpn";
  REQUIRE(run_leaper({"train", "generate", games, "--games", "100", "--nodes", "1"}).status == 0);
  const std::vector<std::string> fit = {"train", "policy", games, "--out", policy};
  CHECK_THAT(run_leaper(fit).out, containing("\nepoch 1 loss "));
  CHECK_THAT(run_leaper(fit).err, containing("--overwrite"));
  CHECK(run_leaper({"train", "policy", games, "--out", games, "--overwrite"}).status == 2);

  const auto nodes = [](const std::string& file) {
    const std::string out = run_leaper({"--option", "PolicyFile=" + file}, "go depth 8\n").out;
    const std::size_t last = out.rfind(" nodes ");
    return out.substr(last, out.find(" nps ", last) - last);
  };
  CHECK(nodes(policy) != nodes(""));
  CHECK_THAT(run_leaper({"--option", "PolicyFile=" + games}).err,
             containing("it is not a Leaper policy"));
}

TEST_CASE("wrong words for train are wrong usage") {
  using Words = std::vector<std::string>;
  for (const Words& words :
       {Words{"train", "generate"}, Words{"train", "fit", "games", "--out", "net", "--width", "33"},
        Words{"train", "fit", "games", "--out", "net", "--rate", "nan"},
        Words{"train", "compare", "speed=9"}}) {
    CHECK(run_leaper(words).status == 2);
  }
}

TEST_CASE("UCI_ShowWDL adds the chances after each score") {
  const std::string go = "position fen 7/3C3/7/7/7/7/7/7/e6 w\ngo depth 1\n";
  CHECK_THAT(run_leaper({}, go).out, containing("score mate 1 nodes"));
  CHECK_THAT(run_leaper({"--option", "UCI_ShowWDL=true"}, go).out,
             containing("score mate 1 wdl 1000 0 0 nodes"));
}

}  // namespace
}  // namespace leaper::testing

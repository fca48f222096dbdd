#include <fmt/format.h>
#include <gmock/gmock.h>

#include <optional>

#include <hopsort/plan.hpp>

#include "tests/report/browser.hpp"
#include "tests/support/command.hpp"

namespace hopsort {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;

// Starting the browser takes longer than any page, so each test looks at several.
class Page : public testing::FolderTest {
 protected:
  void SetUp() override {
    FolderTest::SetUp();
    browser_ = std::make_unique<testing::Browser>(path("profile"));
  }
  void TearDown() override {
    if (browser_) {
      EXPECT_THAT(browser_->complaints(), ::testing::IsEmpty());
    }
    browser_.reset();
    FolderTest::TearDown();
  }

  /// Returns the command's report.
  Json open(const std::string& arguments) {
    const std::string name = fmt::format("{}.html", ++pages_);
    const auto outcome = run(fmt::format("hopsort {} --json --html {}", arguments, name));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_LT(read(name).size(), 2'000'000);
    browser_->open(path(name));
    return Json::parse(outcome.out);
  }

  Json evaluate(const std::string& expression) { return browser_->evaluate(expression); }
  void press(const std::string& key) { browser_->press(key); }
  std::vector<std::string> texts(const std::string& selector) {
    return evaluate(fmt::format("[...document.querySelectorAll('{}')].map((e) => e.textContent)", selector));
  }
  std::string text(const std::string& selector) { return texts(selector).at(0); }
  std::uint64_t number(const std::string& selector) {
    std::string digits = text(selector);
    std::erase(digits, ',');
    return std::stoull(digits);
  }

  void wait_until(const std::string& condition) {
    evaluate(fmt::format(
        "new Promise((done) => {{ const look = () => ({} ? done() : setTimeout(look, 10)); look(); }})",
        condition));
  }

  void play_to_the_end() {
    evaluate("document.getElementById('speed').value = 64");
    press(" ");
    wait_until("document.getElementById('caption').textContent === 'Finished'");
  }

  void expect_totals(const Json& report) {
    for (const auto& [name, member] : kCountFields) {
      EXPECT_EQ(number(fmt::format("[data-count={}]", name)), report.at(std::string(name))) << name;
    }
  }

  /// The player counts for itself, and sorts for itself.
  void expect_finished(const Json& report) {
    for (const char* count : {"steps", "hops", "comparators"}) {
      EXPECT_EQ(number(fmt::format("#played-{}", count)), report.at(count)) << count;
    }
    std::string sorted = read("sorted.txt");
    std::ranges::replace(sorted, '\n', ' ');
    EXPECT_EQ(text("#keys") + ' ', sorted);
  }

 private:
  std::unique_ptr<testing::Browser> browser_;
  int pages_ = 0;
};

TEST_F(Page, PlaysToTheSortedKeysAndTheReportsTotals) {
  write("few.txt", "2.5\nnan\n-0.0\n0\n-inf\n2.5\n1e300\n");
  write("wide.txt", "9007199254740993\n9007199254740992\n-1\n");
  run("seq 70 -1 1 > many.txt && hopsort network bose-nelson:6 --export json > six.json");
  for (const char* arguments : {
           "--topology rdn:1:hypercube:2",
           "--topology rdn:1:ring:3 --seed 5 --type f32",
           "--topology rdn:1:hypercube:1 --schedule migrating --no-combine",
           "many.txt --topology psen:4 --partitions 8,4,2,1 --schedule migrating",
           "few.txt --topology ssen:3 --schedule migrating",
           "wide.txt --topology mesh:3x3 --network file:six.json --placement random --ports all",
       }) {
    SCOPED_TRACE(arguments);
    const Json report = open(fmt::format("sort {} --output sorted.txt", arguments));
    expect_totals(report);
    EXPECT_EQ(number("#played-hops"), 0);
    play_to_the_end();
    expect_finished(report);
  }
}

TEST_F(Page, FollowsTheKeyboardAndTheSlider) {
  write("keys.txt", "4\n3\n2\n1\n");
  const Json report = open("sort keys.txt --topology mesh:4 --output sorted.txt");
  EXPECT_EQ(text("#keys"), "4 3 2 1");
  press("n");
  EXPECT_EQ(text("#keys"), "3 4 2 1");
  press("ArrowRight");
  wait_until("document.getElementById('played-steps').textContent === '2'");
  EXPECT_THAT(text("#caption"), ::testing::AllOf(HasSubstr("Stage 1"), HasSubstr("step 1 of")));
  EXPECT_EQ(
      evaluate("[...document.querySelectorAll('.layer')].map((e) => e.classList.contains('is-current'))"),
      Json({false, true, false}));
  press("End");
  expect_finished(report);
  press("Home");
  press(" ");
  EXPECT_EQ(text("#play"), "Pause");
  press(" ");
  EXPECT_EQ(text("#play"), "Play");
  evaluate(
      "const s = document.getElementById('position'); s.value = s.max; s.dispatchEvent(new Event('input'))");
  expect_finished(report);
}

TEST_F(Page, SummarisesWhatIsTooLargeToPlay) {
  for (const char* arguments :
       {"hypercube:12 --network transposition", "ring:512", "rdn:2:hypercube:2", "ring:1"}) {
    SCOPED_TRACE(arguments);
    const Json report = open(fmt::format("sort --topology {}", arguments));
    expect_totals(report);
    if (report.at("nodes") == 1) continue;
    EXPECT_EQ(evaluate("document.getElementById('controls').hidden"), true);
    EXPECT_EQ(texts(".nodes > g").size(), report.at("nodes") == 512 ? 512 : 0);
    EXPECT_THAT(texts("#charts h2"), ::testing::ElementsAre("Steps by stage", "Link loads"));
  }
  // The loads of the 2 × 4,096 directed links.
  open("sort --topology rdn:2:hypercube:2");
  EXPECT_THAT(texts("#charts .note").at(1),
              ::testing::StartsWith("8,192 directed links carry 44.6 messages"));

  run("seq 20000 -1 1 > many.txt");
  const Json report = open("sort many.txt --topology rdn:1:hypercube:4");
  press("End");
  EXPECT_EQ(number("#played-hops"), report.at("hops"));
  EXPECT_THAT(text("#player-note"), HasSubstr("sample of 4,096 keys"));
  EXPECT_THAT(text("#keys"),
              ::testing::AllOf(::testing::StartsWith("5 10 15 "), ::testing::EndsWith(" 20000")));
}

TEST_F(Page, PlotsAComparisonAndKeepsNamesAsText) {
  const Json rows = open("compare psen:3..6 hypercube:3..6");
  EXPECT_THAT(texts("#charts h2"), ::testing::IsSupersetOf({"Steps against nodes", "Hops against nodes"}));
  EXPECT_EQ(texts("#tables tbody tr").size(), rows.size());
  EXPECT_THAT(texts("#charts section:first-child title"), ::testing::Contains("psen:4: 22"));

  const std::string markup = "</script><img src=x onerror=console.log(1)>";
  write("<b>{{data}}&amp;.csv",
        fmt::format("source,target\n{0},=1+1\n=1+1,<!--\n<!--,caf\xE9\ncaf\xE9,{0}\n", markup));
  const std::string spec = "file:<b>{{data}}&amp;.csv";
  open(fmt::format("sort --topology '{}'", spec));
  play_to_the_end();
  EXPECT_EQ(text("h1"), "bitonic on " + spec);
  EXPECT_THAT(texts(".nodes title"), ::testing::UnorderedElementsAre(markup, "=1+1", "<!--", "caf\uFFFD"));
  EXPECT_THAT(texts("img, h1 b"), ::testing::IsEmpty());

  open(fmt::format("compare '{}' ring:4 --placement identity,dual", spec));
  EXPECT_EQ(text("#tables td"), spec);
  EXPECT_THAT(texts("#tables td"), ::testing::Contains(HasSubstr("needs an rdn, and " + spec)));
  EXPECT_THAT(texts("b"), ::testing::IsEmpty());
}

}  // namespace
}  // namespace hopsort

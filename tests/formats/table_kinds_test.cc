#include <set>

#include "querist/formats/notation_files.h"
#include "querist/formats/table_file.h"
#include "querist/formats/tables/packed.h"
#include "querist/system/text.h"
#include "samples.h"

namespace querist::testing {
namespace {

struct ReadTable {
  std::string features;
  std::string rows;
  std::string warnings;
};

ReadTable read_with_warnings(const std::string& text, const TableOptions& options = {},
                             const std::string& source = "t.csv") {
  const Warnings warnings;
  const Table table = parse_table(text, source, options).table;
  return {features_text(table.schema), table_csv(table), joined(warnings.lines(), "\n")};
}

/// A table whose first column, Day, has these cells.
std::string days(const std::vector<int>& cells) {
  std::string text = "Day,Wet\n";
  for (const int cell : cells) text += std::to_string(cell) + (cell % 3 == 0 ? ",yes\n" : ",no\n");
  return text;
}

TEST(Counters, AreNoFeaturesWhateverTheirNameStartOrPlace) {
  for (const std::string& text :
       {days({1, 2, 3}), days({0, 1, 2, 3}), std::string("Day,Wet\nD1,no\nD2,no\nD3,yes\nD4,no\n"),
        days({101, 102, 103, 104}), days({4, 3, 2, 1}), days({3, 1, 8, 2, 5, 7, 4, 6}),
        std::string("Wet,Day\nno,1\nno,2\nyes,3\nno,4\n"),
        std::string("id,Day,Wet\na,1,no\nb,2,no\nc,3,yes\nd,4,no\n")}) {
    const ReadTable table = read_with_warnings(text);
    EXPECT_EQ(table.features, "Wet\n") << text;
    EXPECT_THAT(table.warnings, HasSubstr("Day only counts the rows")) << text;
  }
}

TEST(Counters, StayFeaturesWhereInDoubtOrWanted) {
  const ReadTable with_gaps = read_with_warnings(days({1, 2, 4, 5, 7}));
  EXPECT_EQ(with_gaps.features, "Day: 1..7\nWet\n");
  EXPECT_THAT(with_gaps.warnings, HasSubstr("--ignore Day"));
  EXPECT_THAT(read_with_warnings(days({10, 20, 30, 40})).warnings, HasSubstr("--ignore Day"));
  EXPECT_EQ(read_with_warnings(days({10, 40, 25, 90})).warnings, "");
  EXPECT_EQ(read_with_warnings(days({1, 2, 3}), {.layout = {.ordered = {"day"}}}).features,
            "Day: 1..3\nWet\n");
  EXPECT_EQ(read_with_warnings(days({1, 2, 3}), {.label = "Wet"}).features, "Day: 1..3\n");
}

TEST(Totals, AreLeftOutWhereTheyAddUp) {
  const std::string rows = "Name;Fur;Weight\nRex;x;31,5\nNemo;;0,25\nTom;x;4\n";
  for (const char* last :
       {"Total;2;35,75", "Summe:;;35,75", "ИТОГО;2;", ";2;35,75", "Total weight;;35,75"}) {
    const ReadTable table = read_with_warnings(rows + last);
    EXPECT_EQ(table.rows, read_with_warnings(rows).rows) << last;
    EXPECT_THAT(table.warnings, HasSubstr("t.csv:5: warning: this row holds the totals")) << last;
  }
  for (const char* last : {"Total;;99", "Average;;11,9", "Subtotal;;35,75\nBo;;1"}) {
    EXPECT_THAT(read_with_warnings(rows + last).warnings,
                HasSubstr("t.csv:5: warning: this row may hold"))
        << last;
  }
  EXPECT_THAT(read_with_warnings("A,B,C\n1,0,1\n1,1,1\n0,0,1\n2,1,3\n").warnings,
              HasSubstr("may hold"));
  EXPECT_EQ(read_with_warnings("Kind,N\ntotal,2\npartial,5\ntotal,7\n").warnings, "");
}

TEST(Labels, ThatMayBeSlipsAreNamed) {
  const auto warnings = [](const std::string& positive, const std::string& other) {
    const std::string text = "A,L\na," + positive + "\na," + positive + "\nb," + other + "\n";
    return read_with_warnings(text, {.label = "L", .positive = positive}).warnings;
  };
  for (const auto& [positive, other] :
       std::vector<std::pair<std::string, std::string>>{{"Yes", "Yse"},
                                                        {"yes", "maybe"},
                                                        {"pass", "passs"},
                                                        {"pass", "Pass (late)"},
                                                        {"годен", "годэн"}}) {
    EXPECT_THAT(warnings(positive, other), HasSubstr("t.csv:4: warning: the label \"" + other));
  }
  for (const auto& [positive, other] : std::vector<std::pair<std::string, std::string>>{
           {"pass", "fail"}, {"class1", "class2"}, {"e", "p"}, {"1", "2"}, {"yes", "no"}}) {
    EXPECT_EQ(warnings(positive, other), "") << other;
  }
}

TEST(Headers, ThatMayBeDataAreSuspected) {
  for (const char* text :
       {"round,red,small,Y\nround,blue,small,Y\nflat,green,big,N\n", "5.1,3.5,a\n4.9,3.0,b\n"}) {
    std::string said;
    const std::string refused = refusal([&] { said = read_with_warnings(text).warnings; });
    EXPECT_THAT(said + refused, HasSubstr("--no-header")) << text;
  }
  EXPECT_EQ(read_with_warnings("x,1,2\nx,,x\n,x,x\n").warnings, "");
}

TEST(Pairs, GiveTheirCrossTableWithOrWithoutAHeader) {
  for (const char* text : {"lamp,plug\nspoon\nlamp,light\nlamp,plug\n",
                           "Object;Attribute\nlamp;plug\nlamp;light\nspoon;\n"}) {
    EXPECT_EQ(read_with_warnings(text, {.layout = {.pairs = true}}).rows,
              "name,plug,light,label\nlamp,true,true,yes\nspoon,false,false,yes\n");
  }
  EXPECT_THAT(refusal([] { parse_table("a,b\nc,d,e\n", "t.csv", {.layout = {.pairs = true}}); }),
              HasSubstr("t.csv:2: "));
}

TEST(Pairs, WarnOfTitlesAndOfNamesNearlyAlike) {
  const std::string said =
      read_with_warnings("Devices,\nlamp,plug\ntorch,Plug\n", {.layout = {.pairs = true}}).warnings;
  EXPECT_THAT(said, HasSubstr("t.csv:1: warning: this line was read as an object with no"));
  EXPECT_THAT(said, HasSubstr("t.csv:3: warning: \"Plug\" is nearly"));
  EXPECT_THAT(read_with_warnings("Devices,,\na,b,c\n", {.layout = {.no_header = true}}).warnings,
              HasSubstr("if it is a title"));
}

TEST(Csv, NamesAValueThatMayBeASlip) {
  EXPECT_THAT(parse_table("Sky,N\nSunny,4\nRainy,4\nSunny,9\nSunyn,9\n", "t.csv").account,
              HasSubstr("\"Sunyn\" on line 5 may be a slip for \"Sunny\""));
}

TEST(Conexp, IsReadByTheIdentifiersOfItsAttributes) {
  const std::string text = read_text("tests/fuzz/seeds/cex.lamps");
  for (const char* source : {"t.cex", "t.xml"}) {
    EXPECT_EQ(read_with_warnings(text, {}, source).rows,
              "name,plug & cord,light,label\nlamp,true,true,yes\nspoon,false,false,yes\n");
  }
  const auto with = [&](const std::string& old_part, const std::string& new_part) {
    return std::string(text).replace(text.find(old_part), old_part.size(), new_part);
  };
  expect_refusals([](const std::string& bad) { parse_table(bad, "t.cex"); },
                  {{with("Identifier=\"2\">", "Identifier=\"3\">"), "t.cex:5: no attribute has"},
                   {with("</Objects>", ""), "t.cex:8: this is not sound XML"},
                   {with("Binary", "Many"), "not Binary"},
                   {"<Galicia_Document/>", "of another kind"}});
}

TEST(Arff, StillTakesValuesWithSpacesAndNoQuotes) {
  EXPECT_EQ(read_with_warnings(
                "@attribute a {very good, bad}\n@attribute n real\n@data\nvery good,\nbad,1\n", {},
                "t.arff")
                .rows,
            "name,a,n,label\nrow 1,very good,?,yes\nrow 2,bad,true,yes\n");
}

TEST(PackedLists, GiveBackWhatWasPutIn) {
  Random random(1);
  tables::PackedCodes codes;
  tables::TextList texts;
  tables::TextIndex index;
  std::vector<std::uint32_t> plain;
  for (std::uint64_t i = 0; i < 3200; ++i) {
    plain.push_back(static_cast<std::uint32_t>(random.below(std::uint64_t{2} << (i / 100))));
    codes.push_back(plain.back());
    const std::uint32_t place = index.place_of(std::to_string(plain.back()), texts);
    ASSERT_EQ(texts[place], std::to_string(plain.back()));
  }
  for (std::size_t i = 0; i < plain.size(); ++i) ASSERT_EQ(codes[i], plain[i]);
  EXPECT_EQ(texts.size(), std::set(plain.begin(), plain.end()).size());
}

}  // namespace
}  // namespace querist::testing

#include "querist/formats/cells.h"
#include "querist/formats/notation_files.h"
#include "querist/formats/table_file.h"
#include "samples.h"

namespace querist::testing {
namespace {

/// The features and the rows that were understood, as text.
std::string understood(const std::string& text, const std::string& source = "t.csv",
                       const TableOptions& options = {}) {
  const Table table = parse_table(reread(text), source, options).table;
  return features_text(table.schema) + table_csv(table);
}

std::string labelled(const std::string& text) { return understood(text, "t.csv", {.label = "Go"}); }

TEST(Csv, GivesTheSameTableHoweverItWasSaved) {
  for (const char* text : {
           "Sky,Wet,Size,Go\nSunny,yes,1.5,yes\nRainy,no,0.25,no\n",
           "Sky;Wet;Size;Go\nSunny;yes;1,5;yes\nRainy;no;0,25;no",
           "Sky\tWet\tSize\tGo\r\nSunny\tyes\t1,50\tyes\r\nRainy\tno\t0,25\tno\r\n",
           "\ufeff\"Sky\",\"Wet\",Size,Go\r\"Sunny\",\"yes\",\"1,5\",yes\rRainy,no,\"0,25\",no\r",
           "\nSky,Wet,Size,Go,,\n,,,,,\nSunny,yes,1.5,yes,,\n\nRainy,no,0.25,no,,\n,,,,,\n",
           "Weather\nSky,Wet,Size,Go\nSunny,yes,1.5,yes\nRainy,no,0.25,no\n",
           "Weather, May, 2024\n\nSky,Wet,Size,Go\nSunny,yes,1.5,yes\nRainy,no,0.25,no\n",
           "Weather;;;\nSaved:;today;;\nSky;Wet;Size;Go\nSunny;yes;1,5;yes\nRainy;no;0,25;no\n",
           "sep=;\n;Sky;Wet;Size;Go\n;Sunny;yes;1.5;yes\n;Rainy;no;0.25;no\n",
           " Sky , Wet,Size , go \n Sunny\u00a0, \"yes\" , 1.5 ,yes\nRainy ,no,0.25, no \n",
           "Sky,Wet,Size,Go\nSunny,TRUE,1.5,Yes\nRainy,False,0.25,NO\n",
           "Sky,Wet,Size,Go\nSunny,1,1.5,+\nRainy,0,0.25,-\n",
           "Sky,Wet,Size,Go\nSunny,X,1.5,x\nRainy,,0.25,\n",
           "Sky,Wet,Size,Go\nSunny,Y,1.5,1.0\nRainy,n,0.25,0.0\n",
       }) {
    EXPECT_EQ(labelled(text),
              "Sky: Sunny, Rainy\nWet\nSize: 0.25 < 1.5\n"
              "name,Sky,Wet,Size,label\nrow 1,Sunny,true,1.5,yes\nrow 2,Rainy,false,0.25,no\n")
        << text;
  }
}

TEST(Csv, TakesAnEmptyCellForUnknownExceptAmongCrosses) {
  EXPECT_EQ(labelled("A,B,C,N,S,Go\nyes,x,,NA,NA,\n,,,3,,?\n?,?,,-4,EU,yes\n"),
            "A\nB\nC\nN: -4..3\nS: NA, EU\nname,A,B,C,N,S,label\n"
            "row 1,true,true,false,?,NA,?\nrow 2,?,false,false,3,?,?\nrow 3,?,?,false,-4,EU,yes\n");
}

TEST(Csv, ReadsThousandsWhereTheColumnTellsThemFromDecimals) {
  EXPECT_THAT(understood("A;B;C\n1.234,5;1,234,567;1,234\n2.000;3,000;0,5\n"),
              HasSubstr("A: 1234.5 < 2000\nB: 3000..1234567\nC: 0.5 < 1.234\n"));
}

TEST(Csv, TakesOtherSpellingsOfNumbersAndLetters) {
  EXPECT_THAT(understood("N,S\n(7),Très\n3-,Tre\u0300s\n１２,Ｔrès\n#DIV/0!,ÿ\n1,y\u0308\n"),
              HasSubstr("N: -7..12\nS: Très, ÿ\n"));
}

TEST(Csv, SaysWhichCellMadeAColumnNominal) {
  EXPECT_THAT(parse_table("W,B\nkg,yes\n1,no\n2,yse\n", "t.csv").account,
              HasSubstr("; W is nominal because of \"kg\" on line 2; "
                        "B is nominal because of \"yse\" on line 4"));
}

TEST(Csv, NeverTakesADelimiterInsideQuotesForTheFilesOwn) {
  EXPECT_THAT(parse_cells("A,\"b;\"\"c\"\n\"1\n2;3\n4;5\n6;7\n8;9\n\",x\n", "t.csv").header,
              ::testing::ElementsAre("A", "b;\"c"));
  EXPECT_EQ(understood("A,\"b;c\"\n1,\"d;e\"\n"),
            "A\n\"b;c\": \"d;e\", other\nname,A,\"b;c\",label\nrow 1,true,\"d;e\",yes\n");
}

TEST(Csv, FindsAColumnOfRowNames) {
  for (const char* text :
       {",A,B\ncat,1,0\ndog,0,0\n", "Name,A,B\ncat,1,0\ndog,0,0\n", "Animal,A,B\ncat,x,\ndog,,\n",
        "\"A\",\"B\"\n\"cat\",1,0\n\"dog\",0,0\n"}) {
    EXPECT_EQ(understood(text), "A\nB\nname,A,B,label\ncat,true,false,yes\ndog,false,false,yes\n");
  }
  EXPECT_THAT(understood("A,Pet\n1,cat\n0,dog\n", "t.csv", {.ignore = {"Pet"}}),
              HasSubstr("\ncat,"));
  EXPECT_THAT(understood("Sky,A\nSunny,1\nRainy,0\n"), HasSubstr("Sky: Sunny, Rainy"));
}

TEST(Csv, SaysInOneLineHowTheColumnsWereUnderstood) {
  EXPECT_EQ(
      parse_table("Pets\nname,A,N,S,U,Kind\na,1,3,Red,1,cat\nb,?,4,red,1,Dog\nc,0,4,red,1,CAT",
                  "t.csv", {.label = "kind", .positive = "Cat", .ignore = {"U"}})
          .account,
      "t.csv: 3 rows below the header on line 2, named by name; Boolean: A; ordered: N; "
      "nominal: S; left out: U; label Kind = Cat (2 yes, 1 no); 1 unknown value; "
      "\"Red\" on line 3 is read as \"red\" (if they differ, give --nominal S)");
}

TEST(Csv, RefusesWhatCouldBeMisread) {
  expect_refusals(labelled,
                  {{"A,A,Go\n1,0,yes\n", "t.csv:1: two columns are named \"A\""},
                   {"A,B,Go\n1,0,yes\n1,no\n1,0,no\n", "t.csv:3: this row has 2 cells"},
                   {"A,Go\n1,5,yes\n", "t.csv:2: this row has 3 cells"},
                   {"A,Go\n1,5,yes\n2,5,no\n3,5,no\n", "t.csv:2: this row has 3 cells"},
                   {"A,Go\n\"a\nb\",yes\n\"c,no\n", "t.csv:4: a double quote is never closed"},
                   {"A,Go\n\"a\"b,yes\n", "t.csv:2: text follows"},
                   {"A;Go\n7;no\n1,234;yes\n", "t.csv:3: \"1,234\" in the column \"A\" may be"},
                   {"Sunny,Warm,yes\nSunny,Cold,no\nRainy,Warm,yes\n", "add a header"},
                   {"Weight\n1,5\n2,5\n3,7\n", "add a header"},
                   {"A,Go\n1,yes\nA,Go\n0,no\n", "t.csv:3: this row repeats the header"},
                   {"A,,Go\n1,1,yes\n", "column 2 has no name"},
                   {"A,Goo\n1,yes\n", "no column \"Go\" for --label; did you mean \"Goo\"?"},
                   {"A,Go\n1,yes\n0,yse\n", "say with --positive"},
                   {"Go\nyes\n", "no column is left"},
                   {"\n\n", "empty"}});
  EXPECT_THAT(refusal([] { understood("A,B\n1,bird\n", "t", {.label = "B", .positive = "brid"}); }),
              HasSubstr("did you mean \"bird\"?"));
}

TEST(Csv, MatchesAGivenSchemaByName) {
  const auto with_weather = [](const std::string& text) {
    return understood(text, "t.csv", {.schema = weather()});
  };
  EXPECT_THAT(with_weather("age,Extra,Wind,Sky,Wet\n7.0,1,CALM,Rainy,0\n"),
              HasSubstr("\nrow 1,false,Rainy,calm,7,yes\n"));
  expect_refusals(with_weather,
                  {{"Age,Wind,Sky,Wet\n7,calm,Rany,0", "t.csv:2: \"Rany\" is not a value"},
                   {"Age,Wind,Sky,Wet\n121,calm,Rainy,0", "from 0 to 120"},
                   {"Age,Wind,Skye,Wet\n7,calm,Rainy,0", "did you mean \"Skye\"?"}});
  EXPECT_THAT(understood("Wet\nyes", "t.csv", {.schema = weather(), .allow_missing_columns = true}),
              HasSubstr("\nrow 1,true,?,?,?,yes\n"));
}

TEST(Csv, FillsScaledAttributesFromTheirColumns) {
  const Schema scaled = boolean_schema({"Sky=Rainy", "Age>=9", "Wind>=breezy", "Wind>=stormy"});
  EXPECT_THAT(understood("Sky,Age,Wind\nrainy,10,Breezy\nSunny,8,calm\n?,,stormy\n", "t.csv",
                         {.schema = scaled}),
              HasSubstr("\nrow 1,true,true,true,false,yes\nrow 2,false,false,false,false,yes\n"
                        "row 3,?,?,true,true,yes\n"));
}

TEST(Csv, SaysWhichValuesOfAScaledColumnPassForItsDefault) {
  EXPECT_THAT(
      parse_table("Cc\ngcc\nclang\nclnag\n", "t.csv", {.schema = boolean_schema({"Cc=clang"})})
          .account,
      HasSubstr("in Cc, taken for the default value: gcc, clnag"));
}

TEST(Csv, KeepsADelimiterThatReadsEveryRecordSoundly) {
  EXPECT_THAT(parse_cells("A,B\n\"1\n;\n2;3\n4;5\n6;7\n8;9\n\",x\n", "t.csv").header,
              ::testing::ElementsAre("A", "B"));
}

TEST(Csv, KnowsItsHeaderByTheGivenNamesHoweverMuchItLooksLikeData) {
  const Table table{.schema = {Feature::nominal("milk", {"milk", "none"}),
                               Feature::nominal("tea", {"tea", "none"})},
                    .rows = {{{0, 1}, Label::kPositive}, {{1, 0}, Label::kNegative}}};
  EXPECT_THAT(refusal([&] { parse_table(table_csv(table), "t.csv"); }), HasSubstr("add a header"));
  const Table again =
      parse_table(table_csv(table), "t.csv", {.label = "label", .schema = table.schema}).table;
  ASSERT_EQ(again.rows.size(), 2);
  EXPECT_EQ(again.rows[0].instance, table.rows[0].instance);
  EXPECT_EQ(again.rows[1].instance, table.rows[1].instance);
}

TEST(Csv, ThatWasWrittenIsNeverTakenForAnotherFormat) {
  for (const char* start : {"<!a", "<?xml", "[[a]]", "[{a}]", "%PDF-1", "#!/bin", "p cnf 1"}) {
    for (const Feature& first : {Feature::boolean(start), Feature::nominal("c", {start, "b"})}) {
      const Table table{.schema = {first}, .rows = {{{0}, Label::kPositive}}};
      const Table again =
          parse_table(table_csv(table), "t.csv", {.label = "label", .schema = table.schema}).table;
      ASSERT_EQ(again.rows.size(), 1) << start;
      EXPECT_EQ(again.rows[0].instance, table.rows[0].instance) << start;
    }
  }
}

TEST(Csv, SaysHowToAllowANumberOutsideAFeaturesRange) {
  const TableOptions ages{.schema = Schema{Feature::integer("Age", 3, 9)}};
  EXPECT_THAT(
      refusal([&] { parse_table("Age\n12\n", "t.csv", ages); }),
      ::testing::AllOf(HasSubstr("t.csv:2: "), HasSubstr("from 3 to 9"), HasSubstr("--features")));
}

TEST(Csv, ReadsNumbersThatShareOneSign) {
  for (const char* cells :
       {"10%;yes\n30 %;no\n#NV", "10,00 €;yes\n30,00 €;no\n#WERT!", "$10;yes\n$30;no\n#N/A"}) {
    EXPECT_EQ(labelled(std::string("A;Go\n") + cells + ";no\n"),
              "A: 10..30\nname,A,label\nrow 1,10,yes\nrow 2,30,no\nrow 3,?,no\n")
        << cells;
  }
  EXPECT_THAT(parse_table("A,B\n10%,yes\n0.3,no\n", "t.csv").account,
              HasSubstr("A is nominal because its numbers"));
}

TEST(Csv, TakesAMissingLabelForUnknownAndANumberForItsValue) {
  const auto labels = [](const std::string& text, const std::string& positive) {
    std::vector<Label> found;
    const Table table = parse_table(text, "t.csv", {.label = "L", .positive = positive}).table;
    for (const Example& row : table.rows) found.push_back(row.label);
    return found;
  };
  const std::vector expected{Label::kPositive, Label::kNegative, Label::kUnknown};
  EXPECT_EQ(labels("A;L\n1;pass\n2;fail\n3;#N/A\n", "pass"), expected);
  EXPECT_EQ(labels("A;L\n1;NA\n2;EU\n3;\n", "NA"), expected);
  EXPECT_EQ(labels("A;L\n1;2,0\n2;0,5\n3;NaN\n", "2"), expected);
}

TEST(Csv, FindsTheHeaderBelowAWideTitleByTheLabelsName) {
  for (const std::string title : {"Survey;March 2024;\n", "Survey;;March 2024\n\n"}) {
    EXPECT_EQ(labelled(title + "A;B;Go\n1,5;a;yes\n"), labelled("A;B;Go\n1,5;a;yes\n")) << title;
  }
  EXPECT_THAT(refusal([] {
                parse_table("A,B,L\nred,big,pass\nblue,low,fail\n", "t.csv", {.label = "pass"});
              }),
              HasSubstr("there is no column \"pass\""));
}

TEST(Csv, ReadsOneGivenColumnWithDecimalCommas) {
  const Schema temperature{Feature::ordinal("Temp", {"38.5", "39"})};
  const Table table = parse_table("Temp\n39,0\n38,50\n", "t.csv", {.schema = temperature}).table;
  ASSERT_EQ(table.rows.size(), 2);
  EXPECT_EQ(table.rows[0].instance[0], 1);
  EXPECT_EQ(table.rows[1].instance[0], 0);
}

TEST(Csv, GivesRawCellsWithTheirLines) {
  const TextCells cells = parse_cells("x;Label\n\n\"a\nb\";\"say \"\"hi\"\"\"\n1,5;\n", "p.csv");
  EXPECT_EQ(cells.header[1], "Label");
  ASSERT_EQ(cells.rows.size(), 2);
  EXPECT_THAT(cells.rows[0].cells, ::testing::ElementsAre("a\nb", "say \"hi\""));
  EXPECT_EQ(cells.rows[1].line, 5);
}

TEST(Csv, ComesBackWhateverTheNamesHold) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Table table{awkward_schema(random)};
    for (const std::string& name : awkward_names(1 + random.below(4), random)) {
      std::vector<Value> values;
      for (const Feature& feature : table.schema) {
        values.push_back(random.chance(0.2) ? kUnknownValue
                                            : random.between(feature.min, feature.max));
      }
      table.rows.push_back({Instance(values), static_cast<Label>(random.below(3)), name});
    }
    const std::string text = table_csv(table);
    const TableOptions options{.label = find_feature(table.schema, "label") ? "label_" : "label",
                               .schema = table.schema};
    EXPECT_EQ(table_csv(parse_table(reread(text), "t.csv", options).table), text);
  }
}

TEST(Context, IsReadHoweverItWasSaved) {
  for (const char* text :
       {"B\n\n2\n2\n\nla mer\n1\nÉté chaud\nb\nX.\nXX\n",
        "B\r\nA title\r\n 2 \r\n2\t\r\n\r\nla mer \r\n1\r\nÉté chaud\r\nb\r\nx.\r\nxX \r\n\r\n",
        "B\n2\n2\nla mer\n1\nÉté chaud\nb\nX.\nXX",
        "B\n2024\n2\n2\n\nla mer\n1\n\xc3\x89té chaud\nb\n\nX .\nX X\n"}) {
    EXPECT_EQ(understood(text, "t.cxt"),
              "\"Été chaud\"\nb\nname,Été chaud,b,label\nla mer,true,false,yes\n1,true,true,yes\n");
  }
  EXPECT_EQ(understood("B\n\n1\n1\n\n1\n2\nX\n", "t.cxt"), "2\nname,2,label\n1,true,yes\n");
}

TEST(Context, NamesTheLineAndTheCause) {
  expect_refusals([](const std::string& text) { understood(text, "t.cxt"); },
                  {{"2\n2\n", "t.cxt:1: a .cxt file starts"},
                   {"B\n\n2\n1\n\no\np\na\nX\n", "need 5 lines of names and crosses, but 4 follow"},
                   {"B\n\n1\n2\n\no\na\nb\nX\n", "t.cxt:9: this row has 1 mark for 2"},
                   {"B\n\n1\n1\n\no\na\nY\n", "t.cxt:8:"},
                   {"B\n\n1\n2\n\no\na\na\nXX\n", "two attributes"},
                   {"B\n\n99999999999\n2\n", "limit of 10000000 rows"},
                   {"B\n\n2\n10001\n", "limit of 10000 features"}});
}

TEST(Arff, TakesCommentsQuotesAndSparseRows) {
  const std::string header =
      "% credit\n@RELATION 'a b'\n@attribute 'Sky now'{clear,\n 'it\\'s, wet'} % note\n"
      "@Attribute\tWet {n, y}\n@attribute Legs INTEGER [0,9]\n@attribute W real\n\n@DATA\n";
  for (const char* rows : {"clear,n,0,1.5\n'it\\'s, wet',y,4,?\n",
                           "% a\n clear , 'n' ,0,1.5,{2} % b\n\"it's, wet\",Y,4.0,?\n",
                           "{3 1.5}\n{0 'it\\'s, wet', 1 y,2 4, 3 ?}, {5}\n"}) {
    EXPECT_EQ(understood(header + rows, "t.arff"),
              "\"Sky now\": clear, \"it's, wet\"\nWet\nLegs: 0..9\nW: \"1.5\" <\n"
              "name,Sky now,Wet,Legs,W,label\nrow 1,clear,false,0,1.5,yes\n"
              "row 2,\"it's, wet\",true,4,?,yes\n");
  }
}

TEST(Arff, NamesTheLineAndTheCause) {
  const std::string header = "@attribute a {red, blue}\n@attribute n numeric\n@data\n";
  expect_refusals([](const std::string& text) { understood(text, "t.arff"); },
                  {{header + "blu,1", "t.arff:4: \"blu\" is not a value of \"a\"; did you mean"},
                   {header + "red", "1 value for 2 attributes"},
                   {header + "red,many", "not a number"},
                   {header + "'red,1", "never closed"},
                   {header + "{2 red}", "from 0 to 1"},
                   {header + "{0 red, 0 blue}", "two values"},
                   {"@attribute a {x,y\n@data\n", "a } is missing"},
                   {"@attribute a relational\n", "not one of the types"},
                   {"@attribute a real\n", "no @data"}});
  EXPECT_THAT(
      refusal([&] { understood(header + "blu,1", "t.arff", {.label = "a", .positive = "blue"}); }),
      HasSubstr("t.arff:4:"));
}

}  // namespace
}  // namespace querist::testing

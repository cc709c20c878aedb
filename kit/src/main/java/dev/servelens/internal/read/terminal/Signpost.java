package dev.servelens.internal.read.terminal;

import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Side;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line that says what the output below it is.
 *
 * @param level of a heading
 * @param text its words, without markup; empty if they tell no results apart, as "Output:" does
 */
record Signpost(int line, Kind kind, int level, String text) {
  /** How it is written. The later kinds make the worse names. */
  enum Kind {
    /** "Before", "this PR" and the like, in any style but a heading's. */
    SIDE,
    HEADING,
    BOLD,
    LABEL,
    /** A caption or a sentence, under which nothing else stands. */
    REMARK,
    /** "Run 2", which says that a repeat follows. */
    COUNTER
  }

  private static final int LONGEST_LABEL = 60;
  private static final int MOST_WORDS_OF_A_SIDE = 6;
  private static final Pattern HEADING = Pattern.compile("(?<marks>#{1,6}+) ++[^=\\s-].*+");
  private static final Pattern BOLD =
      Pattern.compile(
          "(?:[-*] |\\d\\. )?(?:\\*\\*[^*]++\\*\\*|__[^_]++__)[:：]?|.*<summary>.*+|[=#*-]{3,}+ *+[^=#*]+?[=#*-]{3,}+");
  private static final Pattern MARKUP =
      Pattern.compile(
          "(?<=])\\([^()\\s]{1,500}+\\)|</?[a-z]{1,9}+[^<>]{0,500}+>|\\*\\*|[`\\[\\]]|^[-=#*_/$ ]++|^export |^\\d\\. |[-=#*_:：,，.。 ]{1,200}+$");
  private static final Pattern BRANCH =
      Pattern.compile(
          "(?i)(?:on |current |the )?(?:main|master|baseline|base|upstream|original|old|new|now|pr|patched|ours)(?: branch| version| code)?(?: ?\\(.*\\)| \\+ .*)?");

  private static final Pattern OPENS_WITH_SIDE =
      Pattern.compile(
          "(?i)(?:main|master|baseline|(?:this )?pr|before|after)(?:[:,] | (?:with|w/o?|in|on) )(?!.*\\b(?:we|i|is|are|it)\\b)");

  private static final Pattern SIDE_AND_ASIDE =
      Pattern.compile("(?i)^(main|master|baseline|(?:this )?pr|before|after) \\([^()]++\\)$");

  /** What tells repeats apart: their number, or their time. */
  private static final Pattern OF_A_REPEAT =
      Pattern.compile(
          "(?i)(?<![a-z])(?:(?:run|trial|rep(?:eat|etition)?|round|iter(?:ation)?|attempt|seed|try|pass)[-_ =#:]{0,2}\\d{1,6}+(?: ?(?:/|of) ?\\d++)?"
              + "|(?:first|second|third|fourth|fifth|another|\\d(?:st|nd|rd|th)) (?:run|try|time|attempt|round)|(?:once |run )?again|once more|rerun)(?![a-z])"
              + "|第.{1,3}[次轮]|^[#(]?\\d{1,3}+(?:/\\d++)?\\)?$|(?:20\\d\\d-\\d\\d-\\d\\d[ T])?\\d\\d:\\d\\d:\\d\\d\\S*+");

  private static final Pattern GENERIC =
      Pattern.compile(
          "(?i)(?:(?:the|a|of|at|for|my|here|is|are|as|below|follows|full|raw|and|then|test|bench(?:mark)?(?: ?[mM]arking|ing)?|results?|outputs?|logs?|commands?|cmd|server|client|launch|script|details|performance|backend|parameters|serving|info|run|gsm8k|\\?++|\"|i|we|got|get"
              + "|测试|压测|结果|输出|日志|命令|启动|如下|服务端|客户端)(?![a-z])[\\s,/&]*+){1,10}+");

  /** What programs print between their results, and what people type. */
  private static final Pattern CHATTER =
      Pattern.compile(
          "\\d:\\d\\d|it/s|s/it|^tip: |^\\w++_\\w++ ?[:=]|^[\\w .()/-]{1,50}+[:=] *+[-\\d][\\w./%]*+(?: \\S{1,12}+){0,2}+$|\\.\\.\\.$|^(?:[$!|+{}]|\\./|python|export |build: |Device \\d|Namespace|https?:|\\[?(?:DEBUG|WARNING|ERROR)\\b)");

  /** A variable or a flag that is set by itself, or a remark at the prompt, says what was tried. */
  private static final Pattern CHOICE =
      Pattern.compile(
          "(?:\\$ )?(?:[A-Za-z]++ ){0,3}+`?[A-Z][A-Z\\d]*+_[A-Z\\d_]++=[^\\s/]++(?: \\([^()]++\\))?:?"
              + "|(?i:with(?:out)?|using) `?--[\\w-]++(?:[= ][^\\s/]++)?`?:?|\\$ \\([^()]++\\)");

  private static final Pattern SPEED = Pattern.compile("(?i)\\d[\\d.]*+ ?(?:tps|t/s|tok)");

  /** As Ollama names a model. */
  private static final Pattern MODEL_TAG =
      Pattern.compile("(?i)[a-z][\\w./-]++:\\d[\\d.x]*+[bm](?:-[\\w.-]++)?");

  private static final Pattern LEAD_IN =
      Pattern.compile(
          "(?i)(?<=\\S)(?: (?:results?|output|is|are|as|follows|below))++$|(?:的)?结果(?:如下)?$");

  private static final Pattern PROGRESS =
      Pattern.compile(
          " --|(?i:\\b(?:saved|saving|written|done|completed?|finished)\\b.{0,200}+(?<![:：])$)");

  /**
   * What a line says, if it is such a line.
   *
   * @param written whether it is a person's text, rather than a part of what a terminal showed
   */
  static Optional<Signpost> of(Line line, boolean written) {
    String bare = line.text().strip();
    Matcher heading = HEADING.matcher(bare);
    boolean headed = heading.matches() && !bare.contains(":  ");
    boolean bold = !headed && BOLD.matcher(bare).matches();
    String words = MARKUP.matcher(bare).replaceAll("");
    boolean printed =
        ((CHATTER.matcher(bare).find() && !MODEL_TAG.matcher(words).matches())
                || (!written && PROGRESS.matcher(bare).find()))
            && !CHOICE.matcher(bare).matches();
    if (words.chars().noneMatch(Character::isLetterOrDigit)
        || bare.contains("%|")
        || (!written && SPEED.matcher(words).lookingAt())
        || (printed && !headed && !bold)) {
      return Optional.empty();
    }
    Matcher repeat = OF_A_REPEAT.matcher(MARKUP.matcher(words).replaceAll(""));
    boolean counted = repeat.find();
    String text =
        Secrets.mask(
            MARKUP
                .matcher(LEAD_IN.matcher(repeat.replaceAll("").replace("()", "")).replaceAll(""))
                .replaceAll(""));
    text = text.length() > LONGEST_LABEL ? SIDE_AND_ASIDE.matcher(text).replaceFirst("$1") : text;
    boolean generic = text.isEmpty() || GENERIC.matcher(text).matches();
    boolean counter = counted && (generic || (text.length() > LONGEST_LABEL && !headed));
    Kind kind;
    if (headed && written) {
      return Optional.of(
          new Signpost(
              line.number(), Kind.HEADING, heading.group("marks").length(), generic ? "" : text));
    } else if (counter) {
      kind = Kind.COUNTER;
    } else if (generic || (text.length() > LONGEST_LABEL && !written && !headed)) {
      return Optional.empty();
    } else if (namesSide(text) && (written || !text.startsWith("main: "))) {
      kind = Kind.SIDE;
    } else if (text.length() > LONGEST_LABEL && !headed) {
      kind = Kind.REMARK;
    } else {
      kind =
          bold
              ? Kind.BOLD
              : headed || bare.endsWith(":") || bare.endsWith("：") ? Kind.LABEL : Kind.REMARK;
    }
    return Optional.of(new Signpost(line.number(), kind, 0, text));
  }

  boolean isModelTag() {
    return MODEL_TAG.matcher(text).matches();
  }

  /** Whether it is a model's full name and nothing else. */
  boolean isModel() {
    return level != 1
        && text.matches("\\S*\\d\\S*+")
        && NameValues.only(Setting.MODEL, text)
            .filter(name -> text.length() < 2 * name.toString().length())
            .isPresent()
        && !NameValues.isDraft(text);
  }

  boolean isSentence() {
    return text.length() > LONGEST_LABEL;
  }

  boolean isSide() {
    return kind == Kind.SIDE || (kind == Kind.HEADING && namesSide(text));
  }

  boolean tellsOfSide() {
    return kind == Kind.HEADING && level > 1 && !isSentence() && Side.of(text).isPresent();
  }

  private static boolean namesSide(String text) {
    return (text.length() <= LONGEST_LABEL && OPENS_WITH_SIDE.matcher(text).lookingAt())
        || isBareSide(text);
  }

  private static boolean isBareSide(String text) {
    return text.split(" ", -1).length <= MOST_WORDS_OF_A_SIDE
        && text.length() <= LONGEST_LABEL
        && !text.matches("(?i).*\\b(?:we|i|is|are|it)\\b.*")
        && (Side.of(text).isPresent() || BRANCH.matcher(text).matches());
  }
}

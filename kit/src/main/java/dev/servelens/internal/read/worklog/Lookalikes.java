package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.terminal.Surroundings;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.read.worklog.grammar.Stretch;
import dev.servelens.internal.read.worklog.grammar.WorklogText;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.RunIdentity;
import dev.servelens.internal.record.Variants;
import dev.servelens.internal.vocabulary.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Names the runs of sentences that no setting, label or heading has told apart. People write two
 * figures down to compare them, so they share a configuration only if the same words introduce
 * both.
 */
final class Lookalikes {
  private static final int MOST_WORDS = 6;
  private static final int CAPTION_WITHIN = 12;

  private static final Pattern ASIDE = Pattern.compile("\\([-+~]?\\d[^()]{0,80}+\\)");
  private static final Pattern WORD =
      Pattern.compile(
          "(?<![\\p{L}\\d.])(?:\\p{L}|\\d++(?=[a-z]\\d))(?:[\\p{L}\\d_]|[-.=/]\"?(?=[\\p{L}\\d]))*+");

  private static final String FIGURE = "^[\\d.,]++[ *]*+(?:[\\w.]++/\\w++|ms|tps)?[ *]*+";
  private static final Pattern LISTED = Pattern.compile(FIGURE + "(?:\\W|and|or|then){0,20}+");
  private static final Pattern EARLIER = Pattern.compile("(?i)\\b(?:from|instead of)[ ~*]*+$");
  private static final Pattern BASELINE =
      Pattern.compile(
          "(?i)" + FIGURE + "(?:before\\b|(?:on|with|for) (?:the )?(?:main|master|baseline)\\b)");
  private static final Pattern TAG_BEFORE =
      Pattern.compile("\\((?<tag>\\p{L}[^()]{0,20}+)\\) ?= ?$");
  private static final Pattern TAG_AFTER =
      Pattern.compile(
          FIGURE
              + "(?:\\(|for |(?=with|when|on ))(?<tag>\\p{L}[\\w.-]*+(?: (?!and |vs|but |while )[\\w.-]++){0,3})(?=[),;]| and | vs|\\s*+$)");

  private final WorklogText page;
  private final NavigableMap<Integer, Statement> byStart = new TreeMap<>();

  private Lookalikes(WorklogText page, List<Statement> statements) {
    this.page = page;
    statements.forEach(one -> byStart.put(one.parsed().span().start(), one));
  }

  /**
   * The runs are those of the accounts, in their order and with the names that they have so far.
   */
  static List<BenchRun> parted(
      List<BenchRun> runs, List<Account> accounts, WorklogText page, List<Statement> statements) {
    Map<Object, List<Account>> alike = new LinkedHashMap<>();
    for (int i = 0; i < runs.size(); i++) {
      if (runs.get(i).kind() == BenchRun.Kind.PROSE) {
        RunIdentity identity = RunIdentity.of(runs.get(i));
        alike
            .computeIfAbsent(List.of(identity.curve(), identity.load()), key -> new ArrayList<>())
            .add(accounts.get(i));
      }
    }
    alike.values().removeIf(group -> group.size() < 2);
    if (alike.isEmpty()) {
      return runs;
    }
    Lookalikes text = new Lookalikes(page, statements);
    Map<String, String> names = new HashMap<>();
    alike.values().forEach(group -> names.putAll(text.names(group)));
    return runs.stream()
        .map(run -> names.containsKey(run.id()) ? Variants.always(List.of(run), names).get(0) : run)
        .toList();
  }

  /** By run id; none where no words differ. */
  private Map<String, String> names(List<Account> group) {
    List<List<String>> own = uncommon(group.stream().map(this::ownWords).toList());
    List<List<String>> above = uncommon(group.stream().map(this::captionWords).toList());
    List<List<String>> telling =
        new HashSet<>(above).size() > new HashSet<>(own).size() ? above : own;
    List<String> names = new ArrayList<>();
    for (int i = 0; i < group.size(); i++) {
      names.add((String.join(" ", telling.get(i)) + " " + step(group.get(i), group)).strip());
    }
    return new HashSet<>(names).size() < 2
        ? Map.of()
        : IntStream.range(0, group.size())
            .boxed()
            .collect(Collectors.toMap(i -> group.get(i).run().id(), names::get));
  }

  /** Its place in "from 10 to 50" or "18 vs 57"; empty in a sentence that only lists its runs. */
  private String step(Account one, List<Account> group) {
    List<Account> same = group.stream().filter(other -> other.first().equals(one.first())).toList();
    Set<Claim.Stance> stances =
        one.first().parsed().claims().stream().map(Claim::stance).collect(Collectors.toSet());
    int place = same.indexOf(one);
    if (same.size() == 2 && stances.contains(Claim.Stance.BEFORE)) {
      return place == 0 ? "before" : "after";
    }
    if (same.size() < 2) {
      return "";
    }
    if (same.size() == 2
        && (EARLIER.matcher(before(same.get(1))).find()
            || BASELINE.matcher(after(same.get(1))).lookingAt())) {
      return place == 0 ? "after" : "before";
    }
    List<String> tags = same.stream().map(this::tag).toList();
    if (new HashSet<>(tags).size() == tags.size()) {
      return tags.get(place);
    }
    return stances.size() > 1 || !isListed(same) ? "value " + (place + 1) : "";
  }

  /**
   * The few words that go with its figure, as in "40 t/s without the cache" or "speed (f16) = 40".
   */
  private String tag(Account one) {
    return Stream.of(TAG_BEFORE.matcher(before(one)), TAG_AFTER.matcher(after(one)))
        .filter(Matcher::find)
        .map(found -> Secrets.mask(StringUtils.stripEnd(found.group("tag"), ". ")))
        .findFirst()
        .orElse("");
  }

  /** Whether no word but "and" and their unit parts the figures of a sentence. */
  private boolean isListed(List<Account> same) {
    int from = figureAt(same.get(0));
    return LISTED
        .matcher(page.plain(new Stretch(from, Math.max(from, figureAt(same.get(1))))))
        .matches();
  }

  private String before(Account one) {
    return page.plain(new Stretch(one.first().parsed().span().start(), figureAt(one)))
        .replace("`", "");
  }

  private String after(Account one) {
    return page.plain(new Stretch(figureAt(one), one.first().parsed().span().end()))
        .replace("`", "");
  }

  private int figureAt(Account one) {
    Stretch span = one.first().parsed().span();
    return Math.max(span.start(), Math.min(span.end(), page.offset(one.run().origin())));
  }

  /**
   * What stands before its first figure in a list or a printout, before a sentence's colon, or else
   * in brackets.
   */
  private List<String> ownWords(Account one) {
    int start = one.first().parsed().span().start();
    int end = page.offset(one.first().parsed().claims().get(0).figure().origin());
    String lead = page.quote(new Stretch(start, Math.max(start, end)));
    if (lead.isEmpty()) {
      String line = page.quote(one.first().parsed().span());
      return words(
          Objects.requireNonNullElse(StringUtils.substringBetween(line, "(", ")"), ""), one);
    }
    boolean listed = one.first().form() != Statement.Form.SENTENCE;
    return words(
        listed ? lead : lead.substring(0, Math.max(0, StringUtils.indexOfAny(lead, ":："))), one);
  }

  /** The short line that stands above its results, and below any others. */
  private List<String> captionWords(Account one) {
    int line = page.origin(one.first().parsed().span().start()).line();
    for (Statement above :
        byStart
            .headMap(one.first().parsed().span().start(), false)
            .descendingMap()
            .values()
            .stream()
            .limit(Experiments.REACH)
            .toList()) {
      Parsed said = above.parsed();
      if (said.hasResults() && above.group() == one.first().group()) {
        line = page.origin(said.span().start()).line();
      }
      if (line - page.origin(said.span().start()).line() > CAPTION_WITHIN
          || (said.hasResults() && above.group() != one.first().group())) {
        break;
      }
      Optional<String> caption =
          Optional.of(said)
              .filter(any -> said.claims().isEmpty() && above.form() != Statement.Form.ROW)
              .flatMap(any -> Surroundings.captionIn(page.quote(said.span())));
      if (caption.isPresent()) {
        return words(caption.get(), one);
      }
    }
    return List.of();
  }

  /** None of a sentence, of which no few words make a name. */
  private static List<String> words(String text, Account one) {
    List<String> words =
        WORD.matcher(Variants.stem(ASIDE.matcher(text).replaceAll(""), one.run()))
            .results()
            .map(found -> found.group().replace("\"", ""))
            .toList();
    return words.size() > MOST_WORDS ? List.of() : words;
  }

  private static List<List<String>> uncommon(List<List<String>> each) {
    Set<String> common = new HashSet<>(each.get(0));
    each.forEach(common::retainAll);
    return each.stream()
        .map(words -> words.stream().filter(word -> !common.contains(word)).toList())
        .toList();
  }
}

package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.source.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something that a tool prints, written as it is printed: {@code latency: {latency} s}.
 *
 * <p>{@code {key}} stands for a number and {@code {key=regex}} for anything else. The number at
 * {@code {#}} is a percentile's rank, and takes the place of {@code #} in the phrase's keys. A
 * blank stands for any spacing, and letter case is free. A leading {@code …} lets other text come
 * first.
 */
final class Phrase {
  private static final Pattern SLOT =
      Pattern.compile("\\{(?<key>[\\w.#]++)(?:=(?<regex>[^{}]++))?}");
  private static final String ANYWHERE = "…";
  private static final String RANK = "#";
  private static final String SPACING = "[\\s*\u00a0]*+";
  // NumPy 2 prints the numbers in a list with their type.
  private static final String NUMBER =
      "(?:np\\.float\\d\\d\\()?(?<%s>-?\\d++(?:[.,]\\d++)*+(?:e[-+]?\\d++)?|inf|nan)\\)?";

  private final boolean anywhere;
  private final String template;
  // The opening words, by which most lines are turned away.
  private final String cue;
  private final List<String> keys = new ArrayList<>();
  private @Nullable Pattern pattern;

  /** Where a phrase stands in a line, and its values. */
  record Match(int start, int end, Map<String, Json> values) {}

  Phrase(String written) {
    anywhere = written.startsWith(ANYWHERE);
    template = anywhere ? written.substring(ANYWHERE.length()) : written;
    cue = template.split("[ {]", 2)[0];
  }

  Optional<Match> at(Line line, int from) {
    String text = line.text();
    int start = anywhere ? text.indexOf(cue, from) : from;
    if (start < 0
        || !text.regionMatches(true, start, cue, 0, cue.length())
        || (cue.isEmpty() && !Character.isDigit(text.charAt(start)))) {
      return Optional.empty();
    }
    Matcher match = pattern().matcher(text).region(start, text.length());
    if (!(anywhere ? match.find() : match.lookingAt())) {
      return Optional.empty();
    }
    String rank = keys.contains(RANK) ? match.group("v" + keys.indexOf(RANK)) : "";
    Map<String, Json> values = new LinkedHashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      values.put(
          keys.get(i).replace(RANK, rank.replace('.', '_')),
          Records.group(line.number(), match, "v" + i));
    }
    values.remove(rank.replace('.', '_'));
    return Optional.of(new Match(match.start(), match.end(), values));
  }

  private Pattern pattern() {
    if (pattern == null) {
      StringBuilder regex = new StringBuilder();
      Matcher slot = SLOT.matcher(template);
      int end = 0;
      while (slot.find()) {
        String group = "v" + keys.size();
        String own = slot.group("regex");
        regex
            .append(literal(template.substring(end, slot.start())))
            .append(own == null ? NUMBER.replace("%s", group) : "(?<" + group + ">" + own + ")");
        keys.add(slot.group("key"));
        end = slot.end();
      }
      pattern = Pattern.compile(regex + literal(template.substring(end)), Pattern.CASE_INSENSITIVE);
    }
    return pattern;
  }

  private static String literal(String text) {
    return Pattern.quote(text).replace(" ", "\\E" + SPACING + "\\Q");
  }
}

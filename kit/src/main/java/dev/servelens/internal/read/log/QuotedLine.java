package dev.servelens.internal.read.log;

import dev.servelens.internal.vocabulary.Secrets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The message of a line that shows a failure: without its prefixes, credentials and prompts. */
record QuotedLine(String text) {
  private static final int LONGEST_SHOWN = 320;
  private static final int LONGEST_SEARCHED = 4000;
  private static final String NUMBER = "\\d{1,15}+(?:\\.\\d{1,6}+)?";

  /**
   * A progress bar, container names, process tags, levels, times and source positions before a
   * message.
   */
  private static final Pattern PREFIX =
      Pattern.compile(
          "^[\\s>│]*+(?:.{0,80}?\\d%\\|[^|]{0,400}+\\|[^\\[]{0,40}+\\[[^\\]]{0,80}+\\])?+"
              + "(?:\\[pod/\\S{1,200}+ )?+(?:[\\w.-]{1,60}+ {1,20}+\\| )?+"
              + "(?:\\d{4}-\\d\\d-\\d\\dT[\\d:.+Z-]{8,32}+ ++(?:std(?:err|out) F |(?:ERROR|WARN|INFO) )?+){0,2}+"
              + "(?:.{0,200}?\\.(?:py|cpp|ts):\\d{1,6}\\] |.{0,80}?\\w\\[\\d{1,9}\\]: )?"
              + "(?:\\(\\w{1,40}+ pid=\\d{1,9}+[^)]{0,40}+\\) |\\[rank\\d{1,5}\\]: ?|\\[\\d{4}-[^\\]]{0,60}+\\] "
              + "|[\\d.]{12,18}+ [EWI] |time=\\S{1,40}+ level=\\w{1,9}+ source=\\S{1,60}+ ){0,4}+");

  /** Pydantic appends the value that it refused, which may be a request. */
  private static final String QUOTED_INPUT = " [type=";

  /** Ray appends how many of its workers printed the line. */
  private static final String REPEATED = " [repeated ";

  static QuotedLine of(String line) {
    int quoted = line.indexOf(line.contains(QUOTED_INPUT) ? QUOTED_INPUT : REPEATED);
    int end = Math.min(quoted < 0 ? line.length() : quoted, LONGEST_SEARCHED);
    return new QuotedLine(
        PREFIX
            .matcher(Secrets.mask(Prompts.without(line.substring(0, end))))
            .replaceFirst("")
            .strip());
  }

  String shortened() {
    if (text.length() <= LONGEST_SHOWN) {
      return text;
    }
    int space = text.lastIndexOf(' ', LONGEST_SHOWN);
    return text.substring(0, space > LONGEST_SHOWN / 2 ? space : LONGEST_SHOWN) + " …";
  }

  /** Searches the message; a {@code #} in the pattern stands for a number. */
  Optional<Matcher> find(String regex) {
    Matcher matcher = Pattern.compile(regex.replace("#", NUMBER)).matcher(text);
    return matcher.find() ? Optional.of(matcher) : Optional.empty();
  }

  boolean says(String regex) {
    return find(regex).isPresent();
  }

  static double number(Matcher found, String group) {
    return Double.parseDouble(found.group(group));
  }
}

package dev.servelens.internal.read.log;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the prompts and answers that a log line quotes. Engines quote them in every way, and often
 * without escaping, so where the end of one is in doubt the rest of the line goes with it.
 */
public final class Prompts {
  private static final String LEFT_OUT = "…";
  private static final String OPENERS = "'\"`“‘「[{(<";
  private static final String CLOSERS = "'\"`”’」]})>";

  private static final String NAMES =
      "(?<![a-z])(?:prompts?|contents?|messages|conversation|text|inputs?|outputs?|response|completion|answer|reply"
          + "|question|query|reasoning|(?:chat|user|assistant|system|invalid|bad)[ _]message|message header"
          + "|(?:request|response)[ _]body|payload|last read|piece|token_ids)(?:_(?:texts?|str|value|ids))?+"
          + "(?: at pos \\d{1,9}+)?+|提示词|输入|输出|问题|回答|内容|消息";
  private static final String ASSIGNS =
      "\\\\?[\"']? ?(?:[:=：]|(?:is|was):?+ (?=['\"])|[是为](?=[ '\"“「])) {0,3}+";
  private static final String OPENS =
      "(?:Some\\(|[bfru](?=['\"]))?+\\\\?+(?<opener>['\"`“‘「\\[{(<])";

  /** A name of content, and then its value in quotes or brackets. */
  private static final Pattern NAMED =
      Pattern.compile("(?i)(?:" + NAMES + ")(?:" + ASSIGNS + "| (?=['\"“‘])|(?=[“「]))" + OPENS);

  /** What an engine says of its own, and a user's message seldom opens with. */
  private static final String COMPLAINT =
      "(?:error|fail|exceed|expected|invalid|must |cannot|unable|not (?:be|supported|found)|too (?:long|large|many)"
          + "|out of memory|terminated|timed? ?out)";

  /** A name of content, and then words that are neither a figure nor a complaint. */
  private static final Pattern BARE =
      Pattern.compile(
          "(?i)(?:"
              + NAMES
              + ")"
              + ASSIGNS
              + "(?![\\d.,]++(?:$|[,;)]| tokens| ?[<>])|(?:None|null|True|False)\\b"
              + "|(?-i:(?:(?:CUDA|HIP|context|size|length) ){0,2}"
              + COMPLAINT
              + "))(?=[^\\s'\"`“‘「\\[{(<\\\\])");

  /**
   * Under any name or none, a quotation that reads as a sentence rather than a command or a path.
   */
  private static final Pattern SENTENCE =
      Pattern.compile(
          "(?<![\\w'\"`.,:!?)\\]}/%*-])[bfru]?(?<opener>['\"`“‘「])(?![\\s,:)\\]}/~]|(?:pip|uv|export|python3?|vllm|hf|huggingface-cli) )"
              + "(?=(?:(?!\\k<opener>\\W|[”」]).){0,200}?"
              + "(?:\\p{IsHan}{2}|\\p{L}[,.:;!?]? [\\p{L}\\d'’]++[,.:;!?]? \\p{L}))");

  /** A quotation that is the error itself, as wrappers and structured logs write it. */
  private static final Pattern OWN_WORDS =
      Pattern.compile(
          "(?i)(?:\\b(?:msg|err|error)=\"|NCCL WARN Cuda failure '|(?:error\\(|exception\\(|failure \\d{0,3} ?|(?:error|msg|message|detail|reason|log)"
              + "\\\\?[\"']? ?[:= ] ?\\\\?)['\"](?=[^'\"]{0,120}?"
              + COMPLAINT
              + "))");

  private Prompts() {}

  /** The line with an ellipsis for each. */
  public static String without(String line) {
    String text = line;
    for (Pattern quoting : new Pattern[] {NAMED, SENTENCE}) {
      Matcher found = quoting.matcher(text);
      for (int from = 0; found.find(from); ) {
        from = found.end();
        if (quoting == NAMED || !opensOwnWords(text, from)) {
          int end = end(text, found.start("opener"));
          text = text.substring(0, from) + LEFT_OUT + text.substring(end);
          from = Math.min(text.length(), from + LEFT_OUT.length() + 1);
          found = quoting.matcher(text);
        }
      }
    }
    Matcher bare = BARE.matcher(text);
    return bare.find() ? text.substring(0, bare.end()) + LEFT_OUT : text;
  }

  private static boolean opensOwnWords(String text, int at) {
    return OWN_WORDS.matcher(text).results().anyMatch(found -> found.end() == at);
  }

  /**
   * The place of the last mark that could close this one, or the line's end if they do not pair.
   */
  private static int end(String text, int opening) {
    char opener = text.charAt(opening);
    char closer = CLOSERS.charAt(OPENERS.indexOf(opener));
    boolean escaped = opening > 0 && text.charAt(opening - 1) == '\\';
    int open = 1;
    int last = text.length();
    for (int at = opening + 1; at < text.length(); at++) {
      char symbol = text.charAt(at);
      if ((symbol == opener || symbol == closer)
          && (text.charAt(at - 1) == '\\') == escaped
          && !isApostrophe(text, at)) {
        open = opener == closer ? 1 - open : open + (symbol == opener ? 1 : -1);
        last = at;
      }
    }
    return open == 0 && opener != '<' ? last : text.length();
  }

  private static boolean isApostrophe(String text, int at) {
    return "'’".indexOf(text.charAt(at)) >= 0
        && at + 1 < text.length()
        && Character.isLetter(text.charAt(at - 1))
        && Character.isLetter(text.charAt(at + 1));
  }
}

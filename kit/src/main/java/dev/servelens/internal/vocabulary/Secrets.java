package dev.servelens.internal.vocabulary;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Masks credentials. Whatever keeps text from an input passes it through here first. */
public final class Secrets {
  public static final String MASK = "***";

  private static final int SHORTEST = 8;
  private static final String NAMES =
      "api[-_ ]?keys?|(?:access|private|license|master|signing|encryption)[-_]?key|secret(?:[-_]?key)?"
          + "|passw(?:or)?d|passphrase|credentials?|authorization|cookie"
          + "|(?:hf|hub|huggingface|auth|access|refresh|api|bearer|github|gh|session|admin|private)[-_]?token";
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)(?:^|[-_.])(?:" + NAMES + ")$|^(?:arg\\.)?token$");

  private Secrets() {}

  /** Whether a flag or key of this name holds a credential. */
  public static boolean isSecretName(String name) {
    return SECRET_NAME.matcher(name).find();
  }

  /** The text with keys, tokens and passwords replaced by {@link #MASK}. */
  public static String mask(String text) {
    if (text.length() < SHORTEST) {
      return text;
    }
    String lower = text.toLowerCase(Locale.ROOT);
    String masked = text;
    for (Rule rule : Rule.ALL) {
      if (rule.mayApplyTo(lower)) {
        masked = rule.pattern().matcher(masked).replaceAll("${kept}" + MASK);
      }
    }
    return masked;
  }

  /**
   * A way in which a credential is written. Its pattern is compiled once a text has one of its
   * hints.
   */
  private static final class Rule {
    private static final String NAME_HINTS =
        "key secret passw passphrase credential authorization cookie token";
    private static final String NOT_UNSET = "(?!(?:None|null|True|False|EMPTY)\\b|\\$|<)";
    private static final String ASSIGNS = "\\\\?[\"']?\\s{0,3}+(?:=|:|：)\\s{0,3}+";
    private static final String SCHEME = "(?:(?:bearer|basic|token) )?+";

    /** A list or a quoted text goes whole; a bare value ends at a blank or a bracket. */
    private static final String VALUE =
        "(?:(?<=\\[)[^\\]\\n]{1,2000}+|(?<=\")[^\"\\\\\\n]{1,2000}+|(?<=')[^'\\n]{1,2000}+|[^\\s\"',;&)\\]}`，。]++)";

    private static final String OPENS = "(?:\\[|\\\\?[\"'])?+";

    private static final List<Rule> ALL =
        List.of(
            new Rule(
                NAME_HINTS + " 密码 密钥 口令",
                "(?i)(?<kept>(?:"
                    + NAMES
                    + "|密码|密钥|口令)"
                    + ASSIGNS
                    + OPENS
                    + SCHEME
                    + ")"
                    + NOT_UNSET
                    + VALUE),
            new Rule(
                NAME_HINTS,
                "(?i)(?<kept>--(?:token|(?:[a-z]{1,20}+[-_]){0,3}(?:"
                    + NAMES
                    + "))(?: {1,3}+|=)"
                    + OPENS
                    + ")(?!--)"
                    + NOT_UNSET
                    + VALUE),
            // Any other "token" or "key" is a credential only when its value looks random.
            new Rule(
                "token key",
                "(?i)(?<kept>(?:token|key)"
                    + ASSIGNS
                    + OPENS
                    + ")(?=[a-z_-]{0,40}+\\d)(?=[\\d_-]{0,40}+[a-z])[\\w+/=-]{20,}+"),
            new Rule(
                "token= key= sig= signature=",
                "(?i)(?<kept>[?&](?:token|key|sig|(?:x-amz-)?signature)=)[^\\s\"'&)]++"),
            new Rule("bearer", "(?<kept>[Bb]earer )(?![a-z]++\\b)[A-Za-z0-9._~+/=-]{8,}+"),
            new Rule(
                "://", "(?<kept>://)(?:[^\\s/:@]{0,200}+:[^\\s/@]{1,200}+|[\\w-]{20,200}+)(?=@)"),
            new Rule(
                "sshpass curl",
                "(?<kept>sshpass -p ?+[\"']?+|\\s(?:-u|--user) [\"']?+[^\\s:]{1,100}+:)[^\\s\"']++"),
            new Rule(
                "private key",
                "(?<kept>-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\\s\\\\A-Za-z0-9+/=]++"),
            new Rule(
                "hf_ sk- nvapi- glpat- xox ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ gsk_ akia asia aiza eyj",
                "(?<kept>)(?<![\\w-])(?:(?:hf|gh[pousr]|gsk)_[A-Za-z0-9]{16,}+|github_pat_\\w{20,}+"
                    + "|(?:sk|nvapi|glpat|xox[abp])-[\\w-]{16,}+|A[KS]IA[A-Z0-9]{16}|AIza[\\w-]{30,}+"
                    + "|eyJ[\\w-]{10,}+\\.[\\w-]{10,}+\\.[\\w-]++)"));

    private final String[] hints;
    private final String regex;
    private volatile @Nullable Pattern pattern;

    Rule(String hints, String regex) {
      this.hints = hints.split(" ");
      this.regex = regex;
    }

    boolean mayApplyTo(String lowerCase) {
      for (String hint : hints) {
        if (lowerCase.contains(hint)) {
          return true;
        }
      }
      return false;
    }

    Pattern pattern() {
      Pattern compiled = pattern;
      if (compiled == null) {
        compiled = Pattern.compile(regex);
        pattern = compiled;
      }
      return compiled;
    }
  }
}

package dev.servelens.internal.vocabulary;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Masks credentials. Whatever keeps text from an input passes it through here first. */
public final class Secrets {
  public static final String MASK = "***";

  private static final int SHORTEST = 6;

  /** Names that mean a credential wherever they stand. */
  private static final String CERTAIN =
      "api[-_ ]?keys?|(?:access|private|license|master|signing|encryption|secret|auth|app|account|subscription)[-_]?key"
          + "|(?:access|private|license|secret) key|client[-_ ]?secret|passw(?:or)?d|passphrase|passcode"
          + "|(?:db|mysql|redis|smtp|proxy|admin|root|ssh|user|auth|registry)[-_](?:pass|pwd)"
          + "|(?:hf|hub|hugging ?face|auth|access|refresh|api|bearer|github|gh|session|admin|private)[-_ ]?token"
          + "|密码|密钥|秘钥|口令|访问令牌";

  /** With those that mean one as a key or a flag, but are ordinary words in a sentence. */
  private static final String NAMES =
      CERTAIN
          + "|secret|credentials?|authorization|cookie|(?<![a-z])(?:basic|o)?auth(?:[-_]header)?";

  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)(?:^|[-_. ])(?:" + NAMES + ")$|^(?:arg\\.)?(?:token|pwd)$|密码$|密钥$");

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
        "key secret pass pwd credential auth cookie token 密码 密钥 秘钥 口令 令牌 凭证 凭据";
    private static final String NOT_UNSET =
        "(?!(?:None|null|True|False|EMPTY|on|off|(?:en|dis)abled|failed|required)\\b(?![-_])|\\$|<|\\*{3})";
    private static final String ASSIGNS = "\\\\?[\"']?\\s{0,3}+(?:=>?|:|：)\\s{0,3}+";
    private static final String SCHEME = "(?:(?:bearer|basic|token|digest|api-?key) )?+";
    private static final String OPENS = "(?:[\\[({`“‘「]|\\\\?[\"'])?+";

    /** A list or a quoted text, which goes whole. */
    private static final String ENCLOSED =
        "(?<=\\[)[^\\]\\n]{1,2000}+|(?<=\\()[^)\\n]{1,2000}+|(?<=\\{)[^}\\n]{1,2000}+|(?<=\")[^\"\\\\\\n]{1,2000}+"
            + "|(?<=')[^'\\n]{1,2000}+|(?<=[`“‘「])[^`”’」\\n]{1,2000}+";

    /** Among other values, a bare one ends at a blank, a separator or a bracket. */
    private static final String VALUE = "(?:" + ENCLOSED + "|[^\\s\"',;&)\\]}`，。；]++)";

    /** In a sentence it may hold any of those, and ends before the sentence's own punctuation. */
    private static final String WORD = "(?:" + ENCLOSED + "|[!-~]{0,200}[!-~&&[^.,;:)\"'`]])";

    /** Letters with digits, but not a quantity, a setting or a call. */
    private static final String ODD =
        "(?![-+~<>]?[\\d.,]++[a-z/%]{0,8}+(?![\\w@#!-]))(?![\\w.-]{1,80}+(?:=\\w|\\())"
            + "(?=[!-~]{0,80}?\\d)(?=[!-~]{0,80}?[a-z])(?=[!-~]{6})";

    /** Long, with digits in several places: no name of a model or a kernel. */
    private static final String RANDOM = "(?=(?:[a-z_+/-]{0,40}+\\d++){3})(?=\\w{16})" + ODD;

    /** What a sentence says about a credential, rather than the credential. */
    private static final String NOT_REMARK =
        "(?!(?:[a-z]{2,20}(?:ed|ing|ly|[ai]ble|al|ory|ive|ent|ary)|an?|the|not?|now|in|at|by|for|from|to|of|as|with"
            + "|under|t?here|too|also|still|just|very|never|always|already|what|how|that|this|it|its|y?our|my|their|same"
            + "|(?:un)?(?:set|known|safe|clear)|(?:in)?(?:valid|correct|secure)|wrong|right|fine|ok(?:ay)?|good|bad|weak"
            + "|strong|long|short|old|new|gone|lost|kept|read|held|shown|hidden|given|taken|written|blank|empty|stale"
            + "|case-sensitive|read-only|per|one|part|about|above|below|inside|elsewhere|enough|public|default)"
            + "[.,;:)]{0,2}(?:\\s|$)|~?/|\\./|https?:|--)";

    private static final String IS =
        "(?: (?:for|of|on|to)(?: [\\w.@/-]{1,60}+){1,4}?)?"
            + "(?: (?:is|are|was|were|has been|will be)\\b(?: now| still)?+(?: (?:re)?set to| changed to| rotated to)?+"
            + "| (?:(?:re)?set |changed )?to\\b| becomes"
            + "| ?(?:现在|已经?|就|都|仍然?|还|默认)?(?:是|为|(?:修?改|设置?|换|更新|重置)[为成])) ?[:：]? ?";

    /** Names of a credential only when an odd value follows; not the tokens of a text. */
    private static final String LIKELY =
        "(?<![\\w-])(?<!(?:first|per|next|last|each|stop|eos|pad|首|每|首个|每个) ?)"
            + "(?:token|secret|credentials?|cookie|auth|pwd|pass|login|(?:my|our|ssh|server|service|gateway|openai|wandb) key)"
            + "|令牌|凭证|凭据";

    private static final String WITHIN_COMMAND = "\\b[^\\n|;&]{0,300}?\\s";

    private static final List<Rule> ALL =
        List.of(
            // The user's name and the password may each hold an @, and the password a slash.
            new Rule(
                "://",
                "(?<kept>://)(?:[^\\s/:\\[\"']{0,200}+:(?!\\d{1,5}+[/,\"'])"
                    + "(?:[^\\s/\"]{1,200}(?=@[\\w-]++[.:])|[^\\s\"]{1,200})|[\\w-]{20,200}+)(?=@)"),
            new Rule("cookie", "(?i)(?<kept>cookie: )\\w{1,80}+=[^\\n\"'`]++"),
            new Rule(
                NAME_HINTS,
                "(?i)(?<kept>(?:"
                    + NAMES
                    + ")"
                    + ASSIGNS
                    + OPENS
                    + SCHEME
                    + ")"
                    + NOT_UNSET
                    + VALUE),
            new Rule(
                NAME_HINTS,
                "(?i)(?<kept>--(?:token|pass|pwd|(?:[a-z]{1,20}+[-_]){0,3}(?:"
                    + NAMES
                    + "))(?: {1,3}+|=|[\"'], ?)"
                    + OPENS
                    + ")(?!--)"
                    + NOT_UNSET
                    + VALUE),
            new Rule(
                NAME_HINTS,
                "(?i)(?<kept>(?:"
                    + CERTAIN
                    + ")"
                    + IS
                    + OPENS
                    + SCHEME
                    + ")"
                    + NOT_UNSET
                    + "(?:"
                    + ENCLOSED
                    + "|"
                    + NOT_REMARK
                    + "(?!(?<=(?<!set |ed )to )[a-z]++[.,;]?(?: |$))"
                    + WORD
                    + ")"),
            new Rule(
                NAME_HINTS,
                "(?i)(?<kept>(?:"
                    + CERTAIN
                    + "|"
                    + LIKELY
                    + "|(?<!(?-i:EOS|BOS|PAD|PER))(?-i:_TOKEN))"
                    + "(?:"
                    + IS
                    + "|"
                    + ASSIGNS
                    + ")"
                    + OPENS
                    + ")"
                    + NOT_UNSET
                    + NOT_REMARK
                    + ODD
                    + WORD),
            new Rule(
                NAME_HINTS,
                "(?i)(?<kept>(?:"
                    + CERTAIN
                    + ") ?"
                    + OPENS
                    + ")(?<![a-z])(?![-_=:\"'])"
                    + NOT_UNSET
                    + NOT_REMARK
                    + "(?:"
                    + ODD
                    + "|(?=\\d{6}))"
                    + WORD),
            new Rule(
                NAME_HINTS,
                "(?i)(?<kept>(?<![!-~])"
                    + OPENS
                    + ")"
                    + ODD
                    + WORD
                    + "(?=[`”’」\"']? ?(?:(?:as|is) (?:the|your|our|my|an?) |作为|就?是) ?(?:"
                    + CERTAIN
                    + "))"),
            // Any other "token" or "key" is a credential only when its value looks random.
            new Rule(
                "token key",
                "(?i)(?<kept>(?:token|key)"
                    + ASSIGNS
                    + OPENS
                    + ")(?=[a-z_-]{0,40}+\\d)(?=[\\d_-]{0,40}+[a-z])[\\w+/=-]{20,}+"),
            new Rule("key", "(?i)(?<kept>key" + IS + OPENS + ")" + RANDOM + WORD),
            new Rule(
                "token= key= sig= signature=",
                "(?i)(?<kept>[?&](?:token|key|sig|(?:x-amz-)?signature)=)[^\\s\"'&)]++"),
            new Rule("bearer", "(?<kept>[Bb]earer )(?![a-z]++\\b)[A-Za-z0-9._~+/=-]{8,}+"),
            new Rule(
                "login sshpass mysql mariadb mongo redis-cli",
                "(?<kept>(?:\\b(?:(?:docker|podman|nerdctl|buildah|skopeo|crane|oras|registry|az|oc) login|mongo(?:sh)?)"
                    + WITHIN_COMMAND
                    + "-p[ =]?+|sshpass -p ?+|\\b(?:mysql\\w{0,9}|mariadb)"
                    + WITHIN_COMMAND
                    + "-p|redis-cli"
                    + WITHIN_COMMAND
                    + "-a |(?:wandb|swanlab) login (?:--?[a-z]++ )*+(?=\\S{8}))"
                    + OPENS
                    + ")"
                    + NOT_UNSET
                    + WORD),
            new Rule(
                "-stdin --with-token",
                "(?<kept>(?:echo(?: -n)?+|printf(?: '?%s'?)?+) "
                    + OPENS
                    + ")"
                    + NOT_UNSET
                    + WORD
                    + "(?=[\"']? ?\\|[^\\n|]{0,300}?--(?:password-stdin|with-token))"),
            new Rule(
                "curl",
                "(?<kept>\\s(?:-[a-zA-Z]{0,4}[uU] ?+|--(?:proxy-)?user[ =])(?<quote>[\"'])?+[^\\s:]{0,100}+:)(?!//)"
                    + "(?:[^\"'\\n]{1,200}+(?=\\k<quote>)|[^\\s\"'`，。]++)"),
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

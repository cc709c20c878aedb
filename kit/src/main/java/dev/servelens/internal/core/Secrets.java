package dev.servelens.internal.core;

import java.util.regex.Pattern;

/** Masks credentials. Whatever keeps text from an input passes it through here first. */
public final class Secrets {
  public static final String MASK = "***";

  private static final String NAMES =
      "api[-_]?keys?|access[-_]?key|secret(?:[-_]?key)?|passw(?:or)?d|credentials?|authorization|(?:hf|hub|auth|access|api|bearer|github|gh|session|admin)[-_]?token";
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)(?:^|[-_.])(?:" + NAMES + ")$|^(?:arg\\.)?token$");
  private static final Pattern ASSIGNED =
      Pattern.compile(
          "(?i)((?:"
              + NAMES
              + "|[?&](?:token|key))[\"']?\\s{0,3}[=:]\\s{0,3}\\[?[\"']?(?:(?:bearer|basic) )?|--(?:[a-z]{1,20}-)?(?:"
              + NAMES
              + ") {1,3}[\"']?|--token[ =][\"']?)[^\\s\"',;&)\\]}`]++");
  private static final Pattern SHAPED =
      Pattern.compile(
          "(?<![A-Za-z0-9])(?:hf_[A-Za-z0-9]{16,}+|(?:sk|nvapi|glpat|xox[abp])-[A-Za-z0-9_-]{16,}+|gh[pousr]_[A-Za-z0-9]{20,}+|AKIA[A-Z0-9]{16})|(?<=[Bb]earer )[A-Za-z0-9._~+/=-]{8,}+|(?<=://)[^\\s/:@]{1,200}+:[^\\s/@]{1,200}+(?=@)");
  private static final int SHORTEST = 8;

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
    return SHAPED.matcher(ASSIGNED.matcher(text).replaceAll("$1" + MASK)).replaceAll(MASK);
  }
}

package dev.cortado.kernel.errors;

import static java.util.Map.entry;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;

/** What to write where javac finds a column, a {@code Number} or a frame that does not fit. */
public final class TypeMistakes {
  /** An operator as a call on a Series, and on Spark's Column. */
  private record Call(String series, String column) {}

  private static final Map<String, Call> CALLS =
      Map.ofEntries(
          entry("+", new Call("add", "plus")),
          entry("-", new Call("sub", "minus")),
          entry("*", new Call("mul", "multiply")),
          entry("/", new Call("div", "divide")),
          entry("%", new Call("mod", "mod")),
          entry(">", new Call("gt", "gt")),
          entry(">=", new Call("ge", "geq")),
          entry("<", new Call("lt", "lt")),
          entry("<=", new Call("le", "leq")),
          entry("==", new Call("eq", "equalTo")),
          entry("!=", new Call("ne", "notEqual")),
          entry("&", new Call("and", "and")),
          entry("&&", new Call("and", "and")),
          entry("|", new Call("or", "or")),
          entry("||", new Call("or", "or")));

  private static final Pattern OPERATOR = Pattern.compile("[-+*/%~]|[<>=!]=?|&&?|\\|\\|?");
  private static final Pattern CONVERSION =
      Pattern.compile("\\b(\\w+)(?:<.*>)? cannot be converted to (\\w+)");
  private static final Pattern LAMBDA = Pattern.compile("\\(([^()]*)\\)\\s*->");
  private static final Pattern LAMBDA_MISFIT =
      Pattern.compile(
          "incompatible parameter types in lambda|infer functional interface descriptor"
              + "|equality constraints: (.*,)?[a-z]+\\s");
  private static final Pattern PRIMITIVE =
      Pattern.compile("\\b(boolean|byte|char|short|int|long|float|double)\\b(?!\\s*\\[)");
  private static final List<String> NUMBERS =
      List.of("int", "long", "float", "double", "Integer", "Long", "Double");

  private static final String CAST =
      "An Object, such as a column's max() gives, needs a cast to its type, as in (Double) x.";

  private TypeMistakes() {}

  /**
   * Advice for a message of javac's, whose types have no packages.
   *
   * @param code the code from the place of the message on
   */
  public static Optional<String> advice(String message, String code) {
    Matcher operator = OPERATOR.matcher(code);
    if (message.matches("(?s)(bad operand|incomparable) type.*") && operator.lookingAt()) {
      return forOperator(operator.group(), message);
    }
    Matcher conversion = CONVERSION.matcher(message);
    return conversion.find()
        ? forConversion(conversion.group(1), conversion.group(2), message)
        : Optional.empty();
  }

  /** For a lambda with primitive parameters where objects are passed: the same with their boxes. */
  public static Optional<String> boxedLambda(String message, String code) {
    if (!LAMBDA_MISFIT.matcher(message).find()) {
      return Optional.empty();
    }
    return LAMBDA
        .matcher(StringUtils.substringBefore(code, ';'))
        .results()
        .map(lambda -> PRIMITIVE.matcher(lambda.group(1)))
        .filter(Matcher::find)
        .findFirst()
        .map(parameters -> parameters.replaceAll(type -> box(type.group())))
        .map("This lambda is given objects, which may be null. Write (%s) -> ..."::formatted);
  }

  private static String box(String primitive) {
    try {
      return ClassUtils.primitiveToWrapper(ClassUtils.getClass(primitive)).getSimpleName();
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(primitive, e);
    }
  }

  private static Optional<String> forOperator(String operator, String message) {
    boolean series = names(message, "Series|DataFrame");
    if (series || names(message, "Column")) {
      return columnCall(operator, series, message.contains("unary"))
          .map(
              call ->
                  "Java has no operators on columns. For %s, write %s.".formatted(operator, call));
    } else if (names(message, "Number")) {
      return Optional.of(
          "A Number, such as sum() gives, takes no operators. Call doubleValue() or longValue() on"
              + " it first.");
    } else if (names(message, "Object")) {
      return Optional.of(CAST + " In a lambda, give the parameter the type: (Double x) -> ...");
    } else if (names(message, "String") && names(message, "int|long|double")) {
      return Optional.of("One side is text. Double.parseDouble(text) makes it a number.");
    }
    return Optional.empty();
  }

  private static Optional<String> columnCall(String operator, boolean series, boolean unary) {
    if (unary) {
      return Optional.of(
          operator.equals("-")
              ? (series ? ".mul(-1)" : "negate(...)")
              : (series ? ".not()" : "not(...)"));
    }
    return Optional.ofNullable(CALLS.get(operator))
        .map(call -> "." + (series ? call.series() : call.column()) + "(...)");
  }

  private static Optional<String> forConversion(String from, String to, String message) {
    if (from.equals("Number") && NUMBERS.contains(to)) {
      // Of several overloads, javac names the narrowest first.
      String type = message.startsWith("no suitable") ? "double" : to.replace("Integer", "int");
      return Optional.of("Call %sValue() on the Number.".formatted(type.toLowerCase(Locale.ROOT)));
    } else if (from.equals("Object") && NUMBERS.contains(to)) {
      return Optional.of(CAST);
    }
    return Optional.ofNullable(
        switch (from + " " + to) {
          case "Series boolean" ->
              "A Series has a value for each row. For one, call any() or all().";
          case "Dataset DataFrame" -> "pd.of(dataset) makes a DataFrame of a Dataset.";
          case "DataFrame Dataset" -> "toDataset() makes a Dataset of a DataFrame.";
          case "DataFrame Series" -> "get(name) takes a column of a DataFrame.";
          case "Series DataFrame" -> "toFrame() makes a DataFrame of a Series.";
          default -> null;
        });
  }

  private static boolean names(String message, String types) {
    return Pattern.compile("(?<![\\w<,])(" + types + ")(?![\\w\\[])").matcher(message).find();
  }
}

package dev.cortado.install.export;

import dev.cortado.kernel.JavaText;
import dev.cortado.kernel.UserError;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides where each symbol goes in the main class. A static field would be empty on executors, so
 * only a constant is one; any other variable that cannot be a local is a field of the instance.
 */
final class Placement {
  /** Calls that give an unchangeable value, and the same one in every JVM. */
  private static final Pattern STEADY_CALL =
      Pattern.compile(
          "\\b((List|Set|Map|Path|LocalDate|LocalTime|ZoneId)\\.of|Map\\.(entry|ofEntries)|Pattern\\.compile"
              + "|LocalDate\\.parse|DateTimeFormatter\\.ofPattern|new BigDecimal)\\(");

  private static final Pattern STATIC_STATE =
      Pattern.compile(
          "(?<!final )\\bstatic\\s+(?!final\\b)[^(){};=]*[=;]"
              + "|\\bstatic\\b[^(){};=]*=\\s*new\\s+[\\w.]*(List|Map|Set|Deque|Queue|Atomic\\w+|Builder)\\b");

  private Placement() {}

  static void settle(List<Symbol> symbols, Facts facts) {
    for (Symbol symbol : symbols) {
      symbol.place =
          symbol.kind != Piece.Kind.VARIABLE
              ? Symbol.Place.STATIC
              : facts.known ? of(symbol, facts) : Symbol.Place.LOCAL;
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Symbol member : symbols) {
        if (member.kind != Piece.Kind.VARIABLE
            && member.place == Symbol.Place.STATIC
            && symbols.stream()
                .anyMatch(other -> other.place == Symbol.Place.INSTANCE && member.uses(other))) {
          member.place = Symbol.Place.INSTANCE;
          changed = true;
        }
      }
    }
  }

  /** A notebook sends a class's static fields to executors, and a job would not. */
  static void refuseStaticState(List<Symbol> symbols) {
    Set<Symbol> reached =
        new LinkedHashSet<>(symbols.stream().filter(symbol -> symbol.captured).toList());
    while (reached.addAll(
        symbols.stream()
            .filter(
                used ->
                    reached.stream()
                        .anyMatch(user -> user.kind != Piece.Kind.VARIABLE && user.uses(used)))
            .toList())) {}
    for (Symbol type : reached) {
      if (type.kind == Piece.Kind.TYPE
          && STATIC_STATE.matcher(JavaText.mask(type.first().code)).find()) {
        throw new UserError(
            "Cell %d: A lambda uses %s, whose static fields can change. A job's executors would not see that. Make them constants, or variables of a cell."
                .formatted(type.first().cell, type.first().name));
      }
    }
  }

  private static Symbol.Place of(Symbol variable, Facts facts) {
    boolean cannotTravel = variable.captured && !facts.typeOf(variable.first()).serializable();
    if ((variable.usedByMember || cannotTravel) && isConstant(variable)) {
      return Symbol.Place.STATIC;
    }
    boolean field =
        variable.usedByMember || variable.shadowed || (variable.captured && variable.reassigned);
    return field ? Symbol.Place.INSTANCE : Symbol.Place.LOCAL;
  }

  private static boolean isConstant(Symbol variable) {
    Bound declaration = variable.declarations.get(0);
    int valueAt = declaration.piece().valueAt;
    String value = JavaText.mask(declaration.piece().code.substring(valueAt));
    return !variable.reassigned
        && declaration.names().tailMap(valueAt, true).isEmpty()
        && !Pattern.compile("\\w\\s*\\(|\\b(new|spark|pd|ui)\\b|->|::")
            .matcher(STEADY_CALL.matcher(value).replaceAll(",("))
            .find();
  }
}

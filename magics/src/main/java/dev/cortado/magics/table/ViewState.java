package dev.cortado.magics.table;

import static java.util.Objects.requireNonNull;

import dev.cortado.dataframe.internal.render.table.Operation;
import dev.cortado.dataframe.internal.render.table.ShownTable;
import dev.cortado.dataframe.internal.render.table.TableView;
import java.util.List;

/** How the browser has a table sorted, filtered and searched. Each request carries all of it. */
record ViewState(List<TableView.SortKey> sort, List<Filter> filters, String search) {
  ViewState {
    sort = List.copyOf(sort);
    filters = List.copyOf(filters);
    requireNonNull(search);
  }

  record Filter(int column, Operation operation, String value) {
    Filter {
      requireNonNull(operation);
      requireNonNull(value);
    }
  }

  TableView of(ShownTable table) {
    TableView view = table.view();
    for (Filter filter : filters) {
      view = view.filter(filter.column(), filter.operation(), filter.value());
    }
    return (search.isEmpty() ? view : view.search(search)).sort(sort);
  }
}

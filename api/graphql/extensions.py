"""Our own extension of Strawberry's execution."""

from collections.abc import Iterator

from strawberry.extensions import SchemaExtension

from api.graphql.context import Context


class UsePrepared(SchemaExtension):
    """Hands Strawberry the document that was validated, and runs its compiled plan if it has one.

    It comes last in the list, so that the other extensions' hooks surround a compiled run too.
    """

    def on_operation(self) -> Iterator[None]:
        execution = self.execution_context
        if isinstance(execution.context, Context):
            execution.graphql_document = execution.context.document
            execution.pre_execution_errors = []
        yield
        execution.root_value = None  # as in `Executor.execute_operation`

    def on_execute(self) -> Iterator[None]:
        execution, context = self.execution_context, self.execution_context.context
        if isinstance(context, Context) and context.plan:
            execution.result = context.plan.run(
                context, execution.root_value, execution.variables, execution.operation_name
            )
        yield

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_fill_seats")]

    operations = [
        migrations.RemoveConstraint(
            model_name="pairing",
            name="nobody_meets_themselves",
        ),
        migrations.RemoveConstraint(
            model_name="pairing",
            name="a_pairing_has_the_result_that_its_status_says",
        ),
        migrations.RemoveIndex(
            model_name="pairing",
            name="pairing_by_first",
        ),
        migrations.RemoveIndex(
            model_name="pairing",
            name="pairing_by_second",
        ),
        migrations.RemoveField(
            model_name="pairing",
            name="first",
        ),
        migrations.RemoveField(
            model_name="pairing",
            name="first_points",
        ),
        migrations.RemoveField(
            model_name="pairing",
            name="forfeit",
        ),
        migrations.RemoveField(
            model_name="pairing",
            name="second",
        ),
        migrations.RemoveField(
            model_name="pairing",
            name="second_points",
        ),
    ]

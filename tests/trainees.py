"""A visitor on the routes of training, who knows each position's answer."""

from puzzles_app.engine.training.judging import own_step
from puzzles_app.models import Exercise
from tests.cast import Visitor


def right_marks(exercise):
    """One cell of its own step."""
    step = own_step(exercise.cut)
    return {"black": step.black[:1]} if step.black else {"white": step.white[:1]}


def wrong_marks(exercise):
    return {
        "white" if colour == "black" else "black": cells for colour, cells in right_marks(exercise).items()
    }


class Learner(Visitor):
    exercise = None

    def deal(self, mode="rated", **fields):
        reply = self._accepted(self.post("/api/training/", {"mode": mode, **fields}))
        self._note(reply)
        return reply

    def _note(self, reply):
        if "exercise" in reply:
            self.exercise = reply["exercise"] and Exercise.objects.get(pk=reply["exercise"]["id"])
        return reply

    def answer(self, is_right=True, marks=None):
        marks = marks or (right_marks if is_right else wrong_marks)(self.exercise)
        return self._note(self._accepted(self.post(f"/api/training/{self.exercise.pk}/", marks)))

    def help(self, stage):
        return self._note(
            self._accepted(self.post(f"/api/training/{self.exercise.pk}/help/", {"stage": stage}))
        )

    def train(self, *outcomes, mode="rated", **fields):
        for is_right in outcomes:
            self.deal(mode, **fields)
            self.answer(is_right)
        return self.state

    def overview(self):
        return self.client.get("/training/").context

    def due_today(self):
        return self.client.get("/api/today/").json()["training_due"]
